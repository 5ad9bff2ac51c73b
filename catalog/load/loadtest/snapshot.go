// Package loadtest loads catalogs for tests.
package loadtest

import (
	"io/fs"
	"testing"

	"golang.org/x/tools/txtar"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
)

// Snapshot loads the files of a txtar archive.
func Snapshot(t testing.TB, archive string) *catalog.Snapshot {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	return FS(t, files)
}

// FS loads a file system.
func FS(t testing.TB, files fs.FS) *catalog.Snapshot {
	t.Helper()
	listed, err := tree.FS(files)
	if err != nil {
		t.Fatal(err)
	}
	result, err := load.Load(t.Context(), listed, load.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Snapshot
}
