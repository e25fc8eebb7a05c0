package training

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/train"
)

func (t Training) columns() []string { return append([]string{"intercept"}, t.data.Features...) }

// WriteJSON writes the fit as one object.
func (t Training) WriteJSON(w io.Writer) error {
	fit := t.shown()
	return json.NewEncoder(w).Encode(struct {
		Model     string    `json:"model"`
		Columns   []string  `json:"columns"`
		Weights   []float64 `json:"weights"`
		Loss      float64   `json:"loss"`
		Steps     int       `json:"steps"`
		Converged bool      `json:"converged"`
	}{t.data.Problem.Model().String(), t.columns(), fit.Weights, fit.Loss, fit.Steps, fit.Converged})
}

// WriteText writes the fit for a terminal.
func (t Training) WriteText(w io.Writer) error {
	data := t.data
	fit := t.shown()
	target := data.Target
	outcome := "converged"
	if data.Positive != "" {
		target += fmt.Sprintf(" (positive class: %s, against %s)", data.Positive, data.Negative)
	}
	if !fit.Converged {
		outcome = "not converged: these are not the optimal weights"
	}

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "model\t%v (%s)\n", data.Problem.Model(), data.Why)
	fmt.Fprintf(table, "target\t%s\n", target)
	fmt.Fprintf(table, "rows\t%s\n", format.Count(len(data.Problem.Y())))
	fmt.Fprintf(table, "steps\t%s at a rate of %.3g, in %s with %s\n",
		format.Count(fit.Steps), fit.Rate, format.Seconds(fit.Descent.Seconds()), fit.rung)
	fmt.Fprintf(table, "result\t%s\n\nweights\n", outcome)
	for j, name := range t.columns() {
		fmt.Fprintf(table, "  %s\t% .9g\n", name, fit.Weights[j])
	}
	fmt.Fprintf(table, "\nloss\t%.9g\n", fit.Loss)
	if score := fit.Score(); t.isClassifier() {
		fmt.Fprintf(table, "accuracy\t%.2f%%\n", 100*score)
	} else if score <= 1 && score > -1e300 { // A constant target has no score.
		fmt.Fprintf(table, "R²\t%.6f\n", score)
	}
	return table.Flush()
}

// WriteCosts writes what each rung took, and whether their weights agree. It
// writes nothing if there was only one.
func (t Training) WriteCosts(w io.Writer) {
	if len(t.fits) == 1 {
		return
	}
	table := bench.Table{{"rung", "steps", "set-up", "descent", "per step", "loss"}}
	for _, fit := range t.fits {
		table = append(table, []string{
			fit.rung, format.Count(fit.Steps),
			format.Seconds(fit.Setup.Seconds()), format.Seconds(fit.Descent.Seconds()),
			format.Seconds(fit.Descent.Seconds() / float64(max(fit.Steps, 1))), fmt.Sprintf("%.9g", fit.Loss),
		})
	}
	verdict := "agree: they differ by"
	distance, agree := train.Agreement(t.results())
	if !agree {
		verdict = "do not agree: they differ by"
	}
	fmt.Fprintf(w, "\n%v\nThe weights of the %d rungs %s at most %.1g of the largest.\n",
		table, len(t.fits), verdict, distance)
}
