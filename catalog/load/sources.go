package load

import (
	"errors"
	"io/fs"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/memo"
)

// cachedFile is one file's content as far as it has been looked at. It is immutable.
type cachedFile struct {
	id   tree.ID
	role role
	// format is nil for a file that is no contract or schema.
	format *driver.Format
	// rival is a format that may take a schema file for itself, or nil. See driver.Format.MayBe.
	rival *driver.Format
	// whyUnread explains a file that has no role although it looks like a contract.
	whyUnread string
	// parsed is nil until the catalog has a use for it.
	parsed *document.Packed
	// syntaxError says why the file cannot be parsed, as far as that has been tried.
	syntaxError *catalog.Finding
	// typos are what seems mistyped. They count only if that is all that the last edit has changed.
	typos catalog.Findings
	// filterLines is set for a configuration. See config.FilterLines.
	filterLines string

	symbols memo.Value[[]document.Symbol]
}

// fileCache reads each file of a tree at most once. It implements document.Files.
type fileCache struct {
	tree     tree.Tree
	previous map[string]*cachedFile
	// shared, unless nil, holds what the loads that run beside this one have read.
	shared *sharedFiles
	// restored holds the last good content that stands in for broken files.
	restored map[string]*cachedFile
	mappings []catalog.RefMapping
	// laterMappings are those of a later configuration. They count where the tree's own lead nowhere.
	laterMappings []catalog.RefMapping
	symbols       symbolIndex

	mu    sync.Mutex
	slots map[string]*fileSlot
}

type sharedFiles = memo.Map[fileRequest, *cachedFile]

type fileRequest struct {
	path   string
	id     tree.ID
	wanted bool
}

type fileSlot struct {
	sync.Mutex
	resolved bool
	// target is the file that a link leads to.
	target string
	// file is nil for a link, and for a file that does not exist.
	file *cachedFile
}

func newFileCache(t tree.Tree, previous map[string]*cachedFile) *fileCache {
	return &fileCache{
		tree: t, previous: previous, symbols: symbolIndex{listing: newListingIndex(t.Paths())},
		slots: map[string]*fileSlot{},
	}
}

// Open returns a parsed file. For a link, that is the file that it leads to.
func (s *fileCache) Open(path string) *document.File { return s.packed(path).File() }

func (s *fileCache) packed(path string) *document.Packed {
	found, target := s.get(path, true)
	if target != "" {
		found, _ = s.get(target, true)
	}
	if found == nil {
		return nil
	}
	return found.parsed
}

// role returns what a file seems to be. A link is nothing by itself.
func (s *fileCache) role(path string) role {
	if found, _ := s.get(path, false); found != nil {
		return found.role
	}
	return absent
}

// formatOf returns the format of a file whose role is that of a contract or a schema.
func (s *fileCache) formatOf(path string) *driver.Format {
	if found, _ := s.get(path, false); found != nil {
		return found.format
	}
	return nil
}

// rivalOf returns the format that may take a schema file for itself, or nil.
func (s *fileCache) rivalOf(path string) *driver.Format {
	if found, _ := s.get(path, false); found != nil {
		return found.rival
	}
	return nil
}

// get returns a file, parsed if it is wanted or seems to be a contract, or the target of a link.
func (s *fileCache) get(path string, wanted bool) (*cachedFile, string) {
	s.mu.Lock()
	at := s.slots[path]
	if at == nil {
		at = &fileSlot{}
		s.slots[path] = at
	}
	s.mu.Unlock()

	at.Lock()
	defer at.Unlock()
	if !at.resolved {
		at.resolved = true
		switch actual, info, exists := tree.Resolve(s.tree, path); {
		case !exists:
		case actual != path:
			at.target = actual
		case s.previous[path] != nil && s.previous[path].id == info.ID && info.ID != tree.ID{}:
			at.file = s.previous[path]
		default:
			at.file = s.read(path, wanted)
		}
	}
	if wanted && at.file != nil && at.file.parsed == nil {
		at.file = s.read(path, true)
	}
	return at.file, at.target
}

func (s *fileCache) read(path string, wanted bool) *cachedFile {
	if holdsSecrets(path) {
		return nil
	}
	content, id, err := s.tree.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return unreadable(path, err)
	}
	if known := s.previous[path]; known != nil && known.id == id && (known.parsed != nil || !wanted) {
		return known
	}
	parse := func(wanted bool) *cachedFile {
		found := recognise(path, content, wanted)
		found.id = id
		return found
	}
	if s.shared == nil {
		return parse(wanted)
	}
	// Every load must get the same parsed contract, whether it met the file or asked for it.
	found := s.shared.Get(fileRequest{path, id, false}, func() *cachedFile { return parse(false) })
	if wanted && found.parsed == nil {
		found = s.shared.Get(fileRequest{path, id, true}, func() *cachedFile { return parse(true) })
	}
	return found
}

func unreadable(path string, err error) *cachedFile {
	// The path on disk is the server's business.
	if onDisk := (*fs.PathError)(nil); errors.As(err, &onDisk) {
		err = onDisk.Err
	}
	finding := catalog.Errorf(catalog.RuleSyntax, catalog.Position{File: path, Line: 1}, "The file cannot be read: %v.", err)
	found := &cachedFile{parsed: document.Pack(&document.File{Path: path, Findings: catalog.Findings{finding}}), syntaxError: &finding}
	if format.NamedAsContract(path) {
		found.role = broken
	}
	return found
}

// all returns every file that has been looked at.
func (s *fileCache) all() map[string]*cachedFile {
	all := make(map[string]*cachedFile, len(s.slots))
	for path, at := range s.slots {
		if at.file != nil {
			all[path] = at.file
		}
	}
	return all
}
