package main

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestArchiveHoldsTheManual(t *testing.T) {
	documents, err := documentsIn(fstest.MapFS{"README.md": {}, "go.mod": {}, "docs/guides/start.md": {}, "docs/page.png": {}, "web/notes.md": {}})
	var names []string
	for _, document := range documents {
		names = append(names, document.name)
	}
	if want := []string{"README.md", "docs/guides/start.md", "docs/page.png"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("the archive holds %q, %v, want %q", names, err, want)
	}
}
