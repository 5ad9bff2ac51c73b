package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
)

// readFile reads one AsyncAPI document or schema file, with what it refers to.
func readFile(ctx context.Context, name string) (diffSide, error) {
	files, dir, path, err := treeContaining(ctx, name)
	if err != nil {
		return diffSide{}, err
	}
	s := diffSide{dir: dir}
	if load.Sniff(files, path) != load.Document {
		if s.definitions, err = load.Definitions(files, path); err != nil {
			return s, fmt.Errorf("cannot compare %s: %w", name, err)
		}
		return s, nil
	}
	if s.result, err = load.Load(ctx, files, load.Options{Only: []string{path}, Include: catalog.Patterns{"**"}}, nil); err != nil {
		return s, err
	}
	// The other files around it are no part of the comparison, so Files stays unset.
	s.Snapshot = s.result.Snapshot
	if snapshot := s.Snapshot; len(snapshot.Services) == 0 && len(snapshot.Findings) > 0 {
		return s, fmt.Errorf("cannot compare %s: %s: %s", name, snapshot.Findings[0].Position, snapshot.Findings[0].Message)
	}
	return s, nil
}

// treeContaining returns the files that a file's references may reach, their
// folder, and the file's path among them: its checkout, or else its own folder
// and as many above it as its references climb.
func treeContaining(ctx context.Context, name string) (files tree.Tree, dir, path string, err error) {
	file, err := filepath.Abs(name)
	if err == nil {
		file, err = filepath.EvalSymlinks(file)
	}
	if err != nil {
		return nil, "", "", fmt.Errorf("%s is not a file in a folder: %w", name, err)
	}
	folder, err := tree.OpenFolder(ctx, filepath.Dir(file))
	if err != nil {
		return nil, "", "", err
	}
	root := highestReferencedDir(file)
	if folder.Checkout != nil {
		root = folder.Checkout.Top
	}
	if folder, err = tree.OpenFolder(ctx, root); err != nil {
		return nil, "", "", err
	}
	if files, err = folder.Scan(ctx); err != nil {
		return nil, "", "", err
	}
	if !tree.Has(files, relative(root, file)) {
		// Whoever names a file that git ignores means it all the same.
		root = highestReferencedDir(file)
		files, err = tree.FS(os.DirFS(root))
	}
	path = relative(root, file)
	return files, filepath.Join(name, relative(file, root)), path, err
}

func relative(from, to string) string {
	path, _ := filepath.Rel(from, to)
	return filepath.ToSlash(path)
}

var parentRefPattern = regexp.MustCompile(`\$ref["']?\s*:\s*["']?(?:\./)?((?:\.\./)+)`)

// highestReferencedDir returns the highest folder that a file's own references lead through.
func highestReferencedDir(file string) string {
	var highest []byte
	if opened, err := os.Open(file); err == nil {
		defer opened.Close()
		// What cannot be read is reported when the file is loaded.
		content, _ := io.ReadAll(io.LimitReader(opened, document.MaxFileSize))
		for _, ref := range parentRefPattern.FindAllSubmatch(content, -1) {
			if bytes.HasPrefix(ref[1], highest) {
				highest = ref[1]
			}
		}
	}
	return filepath.Join(filepath.Dir(file), string(highest))
}
