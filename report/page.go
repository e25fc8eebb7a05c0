package report

import (
	"bytes"
	_ "embed" // The template is embedded in the program.
	"encoding/base64"
	"html/template"
	"path"

	"example.com/vecgrad/internal/chart"
	"example.com/vecgrad/plots"
)

//go:embed report.html.tmpl
var pageTemplate string

var mediaTypes = map[string]string{".png": "image/png", ".svg": "image/svg+xml"}

// html returns a page that needs no other file.
func (s story) html() ([]byte, error) {
	layout, err := template.New("report").Funcs(template.FuncMap{
		"source": func(c plots.Chart) template.URL {
			encoded := base64.StdEncoding.EncodeToString(c.Data)
			return template.URL("data:" + mediaTypes[path.Ext(c.File)] + ";base64," + encoded)
		},
		"percent":  func(fraction float64) float64 { return 100 * fraction },
		"key":      chart.Key,
		"tableKey": func() string { return tableKey },
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = layout.Execute(&text, s)
	return text.Bytes(), err
}
