package load

import (
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// reading is a reader's result for one file, with all that it depends on.
type reading[T any] struct {
	value T
	// setting is the configuration that the reader was given.
	setting bool
	asked   *recorder
	digest  catalog.Digest
	// failure reports a fault of the reader itself.
	failure catalog.Findings
}

// recorder notes a reader's questions about files, and their answers. Once the
// reader has returned it only repeats them, so that a schema compiled days
// later sees the files as they were.
type recorder struct {
	sources *sources
	opened  map[string]*document.Packed
	found   map[document.Symbol][]string
}

func (r *recorder) Open(path string) *document.File {
	file, known := r.opened[path]
	if !known && r.sources != nil {
		file = r.sources.packed(path)
		r.opened[path] = file
	}
	return r.sources.unpack(file)
}

func (r *recorder) Find(symbol document.Symbol) []string {
	files, known := r.found[symbol]
	if !known && r.sources != nil {
		if r.found == nil {
			r.found = map[document.Symbol][]string{}
		}
		files = r.sources.Find(symbol)
		r.found[symbol] = files
	}
	return files
}

// holds reports whether every answer is still the same.
func (r *recorder) holds(s *sources) bool {
	for path, file := range r.opened {
		if s.packed(path) != file {
			return false
		}
	}
	for symbol, files := range r.found {
		if !slices.Equal(s.Find(symbol), files) {
			return false
		}
	}
	return true
}

// finish ends the recording, and returns a digest of the answers.
func (r *recorder) finish(setting bool) catalog.Digest {
	answers := make([]string, 0, len(r.opened)+len(r.found)+1)
	for path, file := range r.opened {
		if file != nil {
			found, _ := r.sources.get(file.Path, true)
			path += "\x00" + file.Path + "\x00" + string(found.id[:])
		}
		answers = append(answers, path)
	}
	for symbol, files := range r.found {
		answers = append(answers, symbol.Name+"\x01"+strings.Join(files, "\x00"))
	}
	slices.Sort(answers)
	r.sources = nil
	return catalog.DigestOf(append(answers, fmt.Sprint(setting))...)
}

// reread returns the previous reading of a file if it still holds, and a new one
// if not. Stamp gives a new value the digest of what it was read from.
func reread[T any](s *sources, previous *reading[T], path string, setting bool,
	read func(document.Files, *document.File) T, stamp func(T, catalog.Digest),
) (next *reading[T]) {
	if previous != nil && previous.setting == setting && previous.asked.holds(s) {
		return previous
	}
	next = &reading[T]{setting: setting, asked: &recorder{sources: s, opened: map[string]*document.Packed{}}}
	defer func() {
		next.digest = next.asked.finish(setting)
		// One file that trips a reader up must not take the catalog with it.
		if fault := recover(); fault != nil {
			next.failure.Add(catalog.Errorf(catalog.RuleStructure, catalog.Position{File: path, Line: 1},
				"Eventbook failed while reading this file (%v). That is a fault in Eventbook.", fault))
		} else if next.asked.opened[path] != nil {
			stamp(next.value, next.digest)
		}
	}()
	if file := next.asked.Open(path); file != nil {
		next.value = read(next.asked, file)
	}
	return next
}

// note takes a reading into the catalog.
func note[T any](l *loader, r *reading[T]) {
	l.findings.Add(r.failure...)
	for _, file := range r.asked.opened {
		if file != nil {
			l.reached[file.Path] = true
		}
	}
}
