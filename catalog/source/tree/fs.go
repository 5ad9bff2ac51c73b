package tree

import (
	"io/fs"
	"slices"
)

type fsTree struct {
	files fs.FS
	paths []string
}

// FS returns the regular files of a file system that does not change, such as an embedded one.
func FS(files fs.FS) (Tree, error) {
	t := &fsTree{files: files}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			t.paths = append(t.paths, name)
		}
		return err
	})
	slices.Sort(t.paths)
	return t, err
}

func (t *fsTree) Paths() []string { return t.paths }

func (t *fsTree) Stat(string) (Info, error) { return Info{}, nil }

func (t *fsTree) Read(name string) ([]byte, ID, error) {
	file, err := t.files.Open(name)
	if err != nil {
		return nil, ID{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, ID{}, err
	}
	return readLimited(file, info.Size())
}
