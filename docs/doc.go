// Package docs holds the manual and the course. Running go generate here redraws
// their charts and diagrams, and refreshes the listings and figures in their text.
package docs

//go:generate go run ../cmd/vecgrad plot ../plots/reference --out ../plots/reference
//go:generate go run ../cmd/vecgrad plot ../plots/reference/peers --out ../plots/reference/peers
//go:generate go run ../cmd/vecgrad plot ../plots/reference/softmax --out ../plots/reference/softmax
//go:generate go run ../cmd/vecgrad plot ../plots/reference/peers-softmax --out ../plots/reference/peers-softmax
//go:generate go run ../cmd/vecgrad plot ../plots/reference/experiments/product --out ../plots/reference/experiments/product
//go:generate go run ../cmd/vecgrad train course/houses.csv --out course/charts/houses
//go:generate go run ../cmd/vecgrad train course/exams.csv --rate 1 --steps 1500 --out course/charts/exams
//go:generate go run ./internal/pictures course/pictures
//go:generate go run ./internal/docgen ..
