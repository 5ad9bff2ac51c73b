package static

import "embed"

// Schemas holds the JSON Schemas of x-contract and eventbook.yaml, for editors.
//
//go:embed schemas/*.json
var Schemas embed.FS
