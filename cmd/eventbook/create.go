package main

import (
	"errors"
	"os"
	"path/filepath"

	"eventbook/catalog"
)

// fileExists reports whether anything, even a dead link, stands where a file would go.
func fileExists(dir string, file catalog.GeneratedFile) bool {
	_, err := os.Lstat(filepath.Join(dir, file.Path))
	return err == nil
}

// createFile writes a new file below a folder, and fails if it is there.
func createFile(dir string, file catalog.GeneratedFile) error {
	name := filepath.Join(dir, file.Path)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.Write(file.Content)
	return errors.Join(err, out.Close())
}
