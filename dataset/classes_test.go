package dataset_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/vecgrad/dataset"
)

func TestClassesForSoftmax(t *testing.T) {
	many := "x,y\n"
	for i := range 1001 {
		many += fmt.Sprintf("1,%d\n", i)
	}
	for _, test := range []struct {
		content string
		classes []string
		want    string
	}{
		{"x,y\n1,dog\n2,cat\n3, Dog\n4,ant\n", nil, "[ant cat dog] [2 1 2 0]"},
		{"x,y\n1,10\n2,9\n3,-1\n4,9.0\n", nil, "[-1 9 10] [2 1 0 1]"},
		{"x,y\n1,a\n2,b\n3,c\n4,d\n", []string{"d", "a", "c"}, "[a c d] [0 1 2]"},
		{"x,y\n1,a\n2,b\n3,c\n", []string{"a", "b", "A"}, "needs different values"},
		{"x,y\n1,1\n2,2\n3,3\n4,3x\n", nil, `"3x" is not a number`},
		{"x,y\n1,a\n2,a\n", nil, "nothing to learn"},
		{many, nil, "more than the limit of 1,000 classes"},
	} {
		data, err := dataset.Load(writeFile(t, "data", test.content), options{Softmax: true, Classes: test.classes})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(data.Classes, data.Softmax.Labels())
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%.40q: got %s, want %s", test.content, got, test.want)
		}
	}
}
