package dataset_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/vecgrad/dataset"
)

func TestATestFileIsCodedAsTheTrainingFileWas(t *testing.T) {
	const training = "id,age,town,kind\n1,20,Ayr,cat\n2,30,Bath,dog\n3,40,Cork,rat\n" +
		"4,25,Ayr,cat\n5,35,Bath,dog\n6,45,Cork,rat\n"
	for _, test := range []loadCase{
		{"kind,TOWN,age\nrat,cork,7\ndog,Cork,8\n", options{}, "[7 0 1 8 0 1] [2 1]"},
		{"9,7,Bath,rat\n10,8,Bath,rat\n", options{}, "[7 1 0 8 1 0] [2 2]"},
		{"age,town,kind\n7,Bath,dog\n8,Bath,cat\n", options{Classes: []string{"rat", "dog"}}, "[7 0] [1]"},
		{"age,town,kind\n7,Ayr,cat\n?,Ayr,dog\n", options{DropMissing: true}, "[7 0 0] [0]"},
		{"age,town,kind\n7,Ayr,cat\n?,Ayr,dog\n", options{}, "line 3, column 1 (age): "},
		{"age,town,kind\n7,Ayr,cat\n8,Derry,dog\n", options{}, `line 3, column 2 (town): no training row has "Derry"`},
		{"age,town,kind\n7,Ayr,cat\n8,Ayr,cow\n", options{}, `no training row has "cow"`},
		{"age,town,kind\n7,Ayr,cat\n8x,Ayr,dog\n9,Ayr,dog\n", options{}, `"8x" is not a number`},
		{"age,kind\n7,cat\n", options{}, `needs one column named "town"`},
	} {
		data, err := dataset.Load(writeFile(t, "training", training), test.options)
		if err != nil {
			t.Fatal(err)
		}
		set, err := data.LoadTest(writeFile(t, "test", test.content), "")
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(set.X.RawMatrix().Data, set.Y)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%q: got %s, want %s", test.content, got, test.want)
		}
	}
}
