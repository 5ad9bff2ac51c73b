package load

import (
	"maps"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/source/tree"
)

// Reading is what a load made of one file, and all that it asked for on the way.
type Reading struct {
	// Parts is empty for a file that is neither a contract nor a schema of its own.
	Parts []*catalog.Part
	// Markdown is set for a manual that was read.
	Markdown *catalog.Markdown
	// Opened lists the files that its reader asked for, whether or not they exist.
	Opened []string
	// Searched lists what its reader looked for by name.
	Searched []document.Symbol
}

// Considered lists the files that could have been a part of the catalog by themselves.
func (r *Result) Considered() []string { return r.considered }

// Parts returns those of a file. There are none for a file that is neither a contract nor a schema of its own.
func (r *Result) Parts(file string) []*catalog.Part { return r.parts[file] }

// Reading returns what the load recorded while it read a file.
func (r *Result) Reading(file string) Reading {
	reading := Reading{Parts: r.parts[file]}
	if read := r.contracts[file]; read != nil {
		reading.add(read.recorder)
	}
	if read := r.schemas[file]; read != nil {
		reading.add(read.recorder)
	}
	if read := r.markdown[file]; read != nil {
		reading.Markdown = read.value
		reading.add(read.recorder)
	}
	return reading
}

func (r *Reading) add(recorded *recorder) {
	for name, file := range recorded.opened {
		r.Opened = append(r.Opened, name)
		// The name is that of a link.
		if file != nil && file.Path != name {
			r.Opened = append(r.Opened, file.Path)
		}
	}
	for symbol := range recorded.found {
		r.Searched = append(r.Searched, symbol)
	}
}

// Parsed reports whether the load has parsed a file, or has its last good state.
func (r *Result) Parsed(file string) bool { return r.parsable(file) != nil }

// KindOf returns the kind of a file that the load has looked at, or zero if it is in no format.
func (r *Result) KindOf(file string) catalog.FileKind {
	if found := r.files[file]; found != nil && found.format != nil {
		return found.format.Kind
	}
	return 0
}

// Declared returns the names by which other files can find a contract or a schema.
func (r *Result) Declared(file string) []document.Symbol {
	if found := r.files[file]; found != nil && found.format != nil {
		return found.declaredSymbols()
	}
	return nil
}

// Declared is Result.Declared for a file of a tree, which it parses for the purpose.
// If the file is broken, what it declares is not known.
func Declared(t tree.Tree, file string) (symbols []document.Symbol, isBroken bool) {
	found, _ := newFileCache(t, nil).get(file, false)
	if found != nil && found.format != nil {
		symbols = found.declaredSymbols()
	}
	return symbols, found != nil && found.syntaxError != nil
}

// Cache carries parsed files and readings through a series of loads, each of
// which may cover only a few files. It is not safe for concurrent use.
type Cache struct {
	known Result
	start *Result
}

// NewCache returns a cache that starts with all that a result holds.
func NewCache(start *Result) *Cache {
	c := &Cache{known: *newResult(), start: start}
	c.Add(start)
	return c
}

// Add replaces what the cache holds of a result's files.
func (c *Cache) Add(result *Result) {
	maps.Copy(c.known.files, result.files)
	maps.Copy(c.known.contracts, result.contracts)
	maps.Copy(c.known.schemas, result.schemas)
	maps.Copy(c.known.markdown, result.markdown)
	maps.Copy(c.known.owners, result.owners)
	c.known.memory, c.known.listing, c.known.declarations = result.memory, result.listing, result.declarations
}

// DropOutdated forgets the readings of files that have been replaced since. A
// load could not reuse them, and each keeps every file that it opened in memory.
// Those that the cache started with are in memory anyway.
func (c *Cache) DropOutdated() {
	dropOutdated(c.known.contracts, c.start.contracts, c.known.files)
	dropOutdated(c.known.schemas, c.start.schemas, c.known.files)
	c.known.memory = nil
}

func dropOutdated[T any](readings, atStart map[string]*readResult[T], files map[string]*cachedFile) {
	maps.DeleteFunc(readings, func(name string, reading *readResult[T]) bool {
		if reading == atStart[name] {
			return false
		}
		for path, opened := range reading.recorder.opened {
			if now := files[path]; opened != nil && now != nil && now.parsed != opened {
				return true
			}
		}
		return false
	})
}

// Previous returns the cache as the previous result for a load. Add must not be called during that load.
func (c *Cache) Previous() *Result { return &c.known }

// PreviousForSeveral returns a copy of the cache with some results added, of which any may be nil.
// It is the previous result for loads that run side by side. They parse each content of a file
// once between them, so that what one has read of it also holds for the others.
func (c *Cache) PreviousForSeveral(added []*Result) *Result {
	copied := &Cache{known: c.known}
	k := &copied.known
	k.files, k.contracts, k.schemas = maps.Clone(k.files), maps.Clone(k.contracts), maps.Clone(k.schemas)
	k.markdown, k.owners, k.shared = maps.Clone(k.markdown), maps.Clone(k.owners), &sharedFiles{}
	for _, result := range added {
		if result != nil {
			copied.Add(result)
		}
	}
	return k
}
