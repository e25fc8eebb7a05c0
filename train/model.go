package train

import (
	"fmt"

	"example.com/vecgrad"
)

// isClassifier reports whether a model predicts the probability of a label.
// A model that does not is fitted by least squares, so its loss is quadratic.
func isClassifier(model vecgrad.Model) bool {
	switch model {
	case vecgrad.Linear:
		return false
	case vecgrad.Logistic:
		return true
	default:
		panic(fmt.Sprintf("train: unknown model %v", model))
	}
}
