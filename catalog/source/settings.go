package source

import (
	"bytes"
	"io/fs"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/config"
	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
)

// readSettings returns the sources and mappings that a root's configuration lists,
// with any credentials in them. It reports false if the file is empty or cannot be parsed.
func readSettings(root tree.Tree) (sources []catalog.Source, refs []catalog.RefMapping, ok bool) {
	files := configFiles{root}
	for _, name := range catalog.ConfigFiles() {
		if _, _, exists := tree.Resolve(root, name); !exists {
			continue
		}
		file := files.Open(name)
		if file == nil {
			return nil, nil, false
		}
		read, _ := config.Read(files, file)
		return read.Sources, read.Refs, file.Root != nil || len(file.Findings) == 0 && !files.isBlank(name)
	}
	return nil, nil, true
}

// maxBrokenEdits is how many commits of a configuration are tried for one that can be read.
const maxBrokenEdits = 20

// lastGoodSettings is readSettings for the latest commit of a tree in which that succeeds.
func (s *Set) lastGoodSettings(root tree.Tree) (sources []catalog.Source, refs []catalog.RefMapping, ok bool) {
	var checkout *git.Checkout
	head := "HEAD"
	if committed, isCommit := root.(*tree.Committed); isCommit {
		checkout, head = committed.Checkout, committed.Commit
	} else if mirrored, isMirror := root.(*mirrorTree); isMirror {
		checkout, head = mirrored.Checkout, mirrored.Commit
	} else if s.folder != nil {
		checkout = s.folder.Checkout
	}
	if checkout == nil {
		return nil, nil, false
	}
	for _, commit := range checkout.LastEdits(s.ctx, head, maxBrokenEdits, catalog.ConfigFiles()) {
		earlier, err := tree.Commit(s.ctx, checkout, commit)
		if err != nil {
			break
		}
		if sources, refs, ok = readSettings(earlier); ok {
			return sources, refs, true
		}
	}
	return nil, nil, false
}

// configFiles lets a configuration follow a $ref by its path, before anything is loaded.
type configFiles struct{ root tree.Tree }

func (c configFiles) Open(name string) *document.File {
	content, err := c.read(name)
	if err != nil {
		return nil
	}
	return document.Parse(name, content)
}

func (c configFiles) read(name string) ([]byte, error) {
	resolved, _, exists := tree.Resolve(c.root, name)
	if !exists {
		return nil, fs.ErrNotExist
	}
	content, _, err := c.root.Read(resolved)
	return content, err
}

// isBlank tells an emptied file from one whose settings are commented out.
func (c configFiles) isBlank(name string) bool {
	content, _ := c.read(name)
	return len(bytes.TrimSpace(content)) == 0
}

func (configFiles) Find(document.Symbol) []string { return nil }
