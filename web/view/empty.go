package view

import _ "embed" // The starter contract is a file, so that editors and tests read it as YAML.

//go:embed starter.yaml
var starterContract string

// EmptyPage is the home page of a folder without contracts.
func (p *Portal) EmptyPage() Page {
	return Page{Title: "No contracts yet", Side: p.BrowseNav(), Body: p.emptyCatalog()}
}
