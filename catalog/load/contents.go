package load

import (
	"maps"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/memo"
)

// contents implements document.Contents from what a load has recorded. It reads nothing anew.
type contents struct {
	inventory func() map[string]document.InventoryItem
	// answers merges the answers that all the readers were given.
	answers func() *recorder
	secrets func(path string) document.Secrets
}

var _ document.Contents = snapshotFiles{}

func (c contents) Inventory() map[string]document.InventoryItem { return c.inventory() }

func (c contents) Open(path string) *document.File { return c.answers().Open(path) }

func (c contents) Find(symbol document.Symbol) []string { return c.answers().Find(symbol) }

func (c contents) Secrets(path string) document.Secrets { return c.secrets(path) }

// contentsOf returns the contents of a result. Few loads are ever compared, so all is worked out on first use.
func contentsOf(r *Result, exclude catalog.Patterns) contents {
	return contents{
		inventory: sync.OnceValue(func() map[string]document.InventoryItem { return r.inventory(exclude) }),
		answers:   sync.OnceValue(func() *recorder { return r.allAnswers(exclude) }),
		secrets:   r.secretsFinder(),
	}
}

// secretsFinder returns a function that asks only the contracts that have opened a file, and each of them once.
func (r *Result) secretsFinder() func(path string) document.Secrets {
	var byFile, byContract memo.Map[string, document.Secrets]
	openers := sync.OnceValue(func() map[string][]string {
		byPath := map[string][]string{}
		for name, read := range r.contracts {
			for path := range read.recorder.opened {
				byPath[path] = append(byPath[path], name)
			}
		}
		return byPath
	})
	return func(path string) document.Secrets {
		return byFile.Get(path, func() document.Secrets {
			all := document.Secrets{}
			for _, name := range openers()[path] {
				maps.Copy(all, byContract.Get(name, func() document.Secrets {
					return document.ReferredSecrets(r.contracts[name].recorder, r.files[name].parsed.File())
				}))
			}
			maps.DeleteFunc(all, func(at catalog.Position, _ string) bool { return at.File != path })
			return all
		})
	}
}

func (r *Result) inventory(exclude catalog.Patterns) map[string]document.InventoryItem {
	items := make(map[string]document.InventoryItem, len(r.files))
	for path, file := range r.files {
		if file.parsed == nil || file.role == unrelated && !r.used[path] || exclude.Match(path) {
			continue
		}
		if read := r.schemas[path]; read != nil && read.value != nil && read.value.IsHTTPAPI() {
			continue
		}
		item := document.InventoryItem{Digest: catalog.DigestOf(string(file.id[:]))}
		contract := r.contracts[path]
		if contract != nil && file.rival != nil && len(contract.value) == 0 {
			contract = nil
		}
		if file.role == schemaRole && contract == nil {
			item.Role = document.SchemaFile
		} else if file.role != unrelated || r.markdown[path] != nil {
			item.Role = document.ContractFile
		}
		if contract != nil {
			item.Digest = contract.digest
		} else if read := r.schemas[path]; read != nil {
			item.Digest = read.digest
		}
		items[path] = item
	}
	return items
}

func (r *Result) allAnswers(exclude catalog.Patterns) *recorder {
	all := &recorder{opened: make(map[string]*document.Packed, len(r.files)), found: map[document.Symbol][]string{}}
	for path, file := range r.files {
		if (file.role != unrelated || r.used[path]) && !exclude.Match(path) {
			all.opened[path] = file.parsed
		}
	}
	add := func(answers *recorder) {
		maps.Copy(all.opened, answers.opened)
		maps.Copy(all.found, answers.found)
	}
	for _, read := range r.contracts {
		add(read.recorder)
	}
	for _, read := range r.schemas {
		add(read.recorder)
	}
	return all
}
