package load

import (
	"errors"
	"io/fs"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/source/tree"
)

// source is one file's content as far as it has been looked at. It is immutable.
type source struct {
	id   tree.ID
	role role
	// file is nil until the catalog has a use for it.
	file *document.Packed

	symbolsOnce sync.Once
	symbols     []document.Symbol
}

// sources reads each file of a tree at most once. It implements document.Files.
type sources struct {
	tree     tree.Tree
	previous map[string]*source
	mappings []catalog.RefMapping
	symbols  symbols

	mu       sync.Mutex
	slots    map[string]*slot
	unpacked map[*document.Packed]*document.File
}

type slot struct {
	sync.Mutex
	settled bool
	// target is the file that a link leads to.
	target string
	// source is nil for a link, and for a file that does not exist.
	source *source
}

func newSources(t tree.Tree, previous map[string]*source) *sources {
	return &sources{tree: t, previous: previous, slots: map[string]*slot{}, unpacked: map[*document.Packed]*document.File{}}
}

// Open returns a parsed file. For a link, that is the file that it leads to.
func (s *sources) Open(path string) *document.File { return s.unpack(s.packed(path)) }

// unpack returns a file, which may be nil. It stays unpacked for the rest of the
// load, since other readers may refer to it. After the load the receiver is nil.
func (s *sources) unpack(packed *document.Packed) *document.File {
	if packed == nil {
		return nil
	}
	file := packed.File()
	if s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unpacked[packed] = file
	}
	return file
}

func (s *sources) packed(path string) *document.Packed {
	found, target := s.get(path, true)
	if target != "" {
		found, _ = s.get(target, true)
	}
	if found == nil {
		return nil
	}
	return found.file
}

// role returns what a file seems to be. A link is nothing by itself.
func (s *sources) role(path string) role {
	if found, _ := s.get(path, false); found != nil {
		return found.role
	}
	return absent
}

// get returns a file, parsed if it is wanted or seems to be a contract, or the target of a link.
func (s *sources) get(path string, wanted bool) (*source, string) {
	s.mu.Lock()
	at := s.slots[path]
	if at == nil {
		at = &slot{}
		s.slots[path] = at
	}
	s.mu.Unlock()

	at.Lock()
	defer at.Unlock()
	if !at.settled {
		at.settled = true
		switch actual, info, exists := tree.Resolve(s.tree, path); {
		case !exists:
		case actual != path:
			at.target = actual
		case s.previous[path] != nil && s.previous[path].id == info.ID && info.ID != tree.ID{}:
			at.source = s.previous[path]
		default:
			at.source = s.read(path, wanted)
		}
	}
	if wanted && at.source != nil && at.source.file == nil {
		at.source = s.read(path, true)
	}
	return at.source, at.target
}

func (s *sources) read(path string, wanted bool) *source {
	content, id, err := s.tree.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return unreadable(path, err)
	}
	if known := s.previous[path]; known != nil && known.id == id && (known.file != nil || !wanted) {
		return known
	}
	role, file := recognise(path, withoutSecrets(path, content), wanted)
	if file == nil {
		return &source{id: id, role: role}
	}
	return &source{id: id, role: role, file: document.Pack(file)}
}

func unreadable(path string, err error) *source {
	// The path on disk is the server's business.
	if onDisk := (*fs.PathError)(nil); errors.As(err, &onDisk) {
		err = onDisk.Err
	}
	finding := catalog.Errorf(catalog.RuleSyntax, catalog.Position{File: path, Line: 1}, "The file cannot be read: %v.", err)
	found := &source{file: document.Pack(&document.File{Path: path, Findings: catalog.Findings{finding}})}
	if namedAsContract(path) {
		found.role = broken
	}
	return found
}

// all returns every file that has been looked at.
func (s *sources) all() map[string]*source {
	all := make(map[string]*source, len(s.slots))
	for path, at := range s.slots {
		if at.source != nil {
			all[path] = at.source
		}
	}
	return all
}
