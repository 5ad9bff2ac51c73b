package load

import (
	"fmt"
	"slices"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// readResult is a reader's result for one file, with all that it depends on.
type readResult[T any] struct {
	value T
	// settings are those that the reader was given.
	settings driver.Settings
	recorder *recorder
	digest   catalog.Digest
	// failure reports a fault of the reader itself.
	failure catalog.Findings
}

// recorder notes a reader's questions about files, and their answers. Once the
// reader has returned it only repeats them, so that a schema compiled days
// later sees the files as they were.
type recorder struct {
	// mu is needed until then too: a schema that the reader has lent to another
	// load repeats its questions from that load's goroutines.
	mu     sync.Mutex
	cache  *fileCache
	opened map[string]*document.Packed
	found  map[document.Symbol][]string
}

func (r *recorder) Open(path string) *document.File {
	r.mu.Lock()
	defer r.mu.Unlock()
	file, known := r.opened[path]
	if !known && r.cache != nil {
		file = r.cache.packed(path)
		r.opened[path] = file
	}
	return file.File()
}

func (r *recorder) Find(symbol document.Symbol) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	files, known := r.found[symbol]
	if !known && r.cache != nil {
		if r.found == nil {
			r.found = map[document.Symbol][]string{}
		}
		files = r.cache.Find(symbol)
		r.found[symbol] = files
	}
	return files
}

// unchanged reports whether every answer is still the same.
func (r *recorder) unchanged(s *fileCache) bool {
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
func (r *recorder) finish(settings driver.Settings) catalog.Digest {
	r.mu.Lock()
	defer r.mu.Unlock()
	answers := make([]string, 0, len(r.opened)+len(r.found)+1)
	for path, file := range r.opened {
		if file != nil {
			found, _ := r.cache.get(file.Path, true)
			path += "\x00" + file.Path + "\x00" + string(found.id[:])
		}
		answers = append(answers, path)
	}
	for symbol, files := range r.found {
		list := r.cache.symbols.digestOf(symbol, files)
		answers = append(answers, symbol.Name+"\x01"+string(list[:]))
	}
	slices.Sort(answers)
	r.cache = nil
	return catalog.DigestOf(append(answers, fmt.Sprint(settings))...)
}

// readOrReuse returns the previous reading of a file if it still holds, and a new one
// if not. Stamp gives a new value the digest of what it was read from.
func readOrReuse[T any](s *fileCache, previous *readResult[T], path string, settings driver.Settings,
	read func(document.Files, *document.File) T, stamp func(T, catalog.Digest),
) (next *readResult[T]) {
	if previous != nil && previous.settings == settings && previous.recorder.unchanged(s) {
		return previous
	}
	next = &readResult[T]{settings: settings, recorder: &recorder{cache: s, opened: map[string]*document.Packed{}}}
	defer func() {
		next.digest = next.recorder.finish(settings)
		// One file that trips a reader up must not take the catalog with it.
		if fault := recover(); fault != nil {
			next.failure.Add(catalog.Errorf(catalog.RuleStructure, catalog.Position{File: path, Line: 1},
				"Eventbook failed while reading this file (%v). That is a fault in Eventbook.", fault))
		} else if next.recorder.opened[path] != nil {
			stamp(next.value, next.digest)
		}
	}()
	if file := next.recorder.Open(path); file != nil {
		next.value = read(next.recorder, file)
	}
	return next
}

// acceptResult takes a reading into the catalog.
func acceptResult[T any](l *loader, r *readResult[T]) {
	l.findings.Add(r.failure...)
	for _, file := range r.recorder.opened {
		if file != nil {
			l.used[file.Path] = true
		}
	}
}
