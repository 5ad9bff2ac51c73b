package load

import (
	"bytes"
	"sync/atomic"

	"eventbook/catalog/document"
)

// Parsed returns a used file as the load parsed it, and its text from each line on.
// Both are nil for a file that has changed since.
func (f snapshotFiles) Parsed(path string) (*document.File, [][]byte) {
	found := f.cached[path]
	if !f.used[path] || found == nil || found.parsed == nil {
		return nil, nil
	}
	// The lines stay with the nodes, so a huge file is not read again for each of its events.
	file := found.parsed.File()
	lines := document.Derived(file, func(*document.File) *cachedLines { return &cachedLines{} })
	if lines.Load() == nil {
		content, id, err := f.tree.Read(path)
		if err != nil || id != found.id {
			return nil, nil
		}
		text, _ := document.Decode(path, content)
		lines.Store(new(linesToEnd(text)))
	}
	return file, *lines.Load()
}

type cachedLines struct{ atomic.Pointer[[][]byte] }

// linesToEnd returns the text from the start of each line to the end of all.
func linesToEnd(text []byte) [][]byte {
	all := make([][]byte, 0, bytes.Count(text, []byte("\n"))+1)
	for line := range bytes.Lines(text) {
		all, text = append(all, text), text[len(line):]
	}
	return all
}
