package browse

import (
	_ "embed" // The starter contract is a file, so that editors and tests read it as YAML.

	"eventbook/web/view"
)

//go:embed starter.yaml
var starterContract string

// EmptyPage is the home page of a folder without contracts.
func EmptyPage(p *view.Portal) view.Page {
	return view.Page{Title: "No contracts yet", Body: emptyCatalog(p)}
}
