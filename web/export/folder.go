package export

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
)

const (
	// manifestFile lists the files of an export, so that the next one knows what it may delete.
	manifestFile   = catalog.ExportManifest
	manifestHeader = "# Written by eventbook export, which replaces the files below and touches no others."
	// workFolder holds an export until it is whole. It lies within the folder that
	// it is for, which may be a mount point or stand in a folder that is read-only.
	workFolder = ".eventbook-export-work"

	// Anyone may read an export, since a web server seldom runs as its writer.
	folderMode, fileMode = 0o755, 0o644
)

// folder is where an export goes. Nothing in it changes until commit.
type folder struct {
	dir string
	// created reports that dir was not there before.
	created bool

	mu sync.Mutex
	// names has a line for each file that is written, and bytes is their size.
	// One text is less work for the garbage collector than hundreds of thousands.
	names strings.Builder
	bytes int64
}

// CheckFolder fails unless a folder is missing, empty, or holds only an earlier export.
func CheckFolder(dir string) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	files := os.DirFS(dir)
	if _, err := os.ReadDir(dir); err != nil {
		return err
	}
	exported, err := readManifest(files)
	if err != nil {
		return err
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == workFolder:
			return fs.SkipDir
		case name == "." || exported[name] && entry.Type()&fs.ModeSymlink == 0:
			return nil
		}
		return fmt.Errorf("%s holds %q, which no export wrote; choose an empty folder, or move that away", dir, name)
	})
}

// readManifest returns the files and folders of an earlier export, or none.
func readManifest(files fs.FS) (map[string]bool, error) {
	content, err := fs.ReadFile(files, manifestFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// Git may have changed the line endings of an export that is kept in a branch.
	lines := strings.Split(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
	if lines[0] != manifestHeader {
		return nil, nil
	}
	exported := map[string]bool{manifestFile: true}
	for _, name := range lines[1:] {
		for ; name != "." && name != "/" && !exported[name]; name = path.Dir(name) {
			exported[name] = true
		}
	}
	return exported, nil
}

// openFolder prepares to replace what a folder holds.
func openFolder(dir string) (*folder, error) {
	if err := CheckFolder(dir); err != nil {
		return nil, err
	}
	_, err := os.Stat(dir)
	f := &folder{dir: dir, created: err != nil}
	// An export that was killed has left its work behind.
	if err := os.RemoveAll(f.work()); err != nil {
		return nil, err
	}
	return f, os.MkdirAll(f.work("new"), folderMode)
}

func (f *folder) work(names ...string) string {
	return filepath.Join(f.dir, workFolder, filepath.Join(names...))
}

// write adds a file, or replaces one that was written before. It is safe for concurrent use.
func (f *folder) write(name string, content []byte) error {
	return f.stream(name, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// stream is write for content that is not in memory.
func (f *folder) stream(name string, content func(io.Writer) error) error {
	file, err := f.create(name)
	if err != nil {
		return err
	}
	counter := &countingWriter{Writer: file}
	err = errors.Join(content(counter), file.Close())
	f.mu.Lock()
	defer f.mu.Unlock()
	f.names.WriteString(name + "\n")
	f.bytes += counter.bytes
	return err
}

// create opens an empty file. Most have their folder already, and few are written twice.
func (f *folder) create(name string) (*os.File, error) {
	onDisk := f.work("new", name)
	open := func(flag int) (*os.File, error) {
		return os.OpenFile(onDisk, os.O_WRONLY|os.O_CREATE|flag, fileMode) //nolint:gosec // fileOf has made the name safe.
	}
	file, err := open(os.O_EXCL)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(onDisk), folderMode)
	case errors.Is(err, fs.ErrExist):
		err = f.uncount(onDisk)
	default:
		return file, err
	}
	if err != nil {
		return nil, err
	}
	return open(os.O_TRUNC)
}

// uncount takes the size of a file that is about to be replaced from the total.
func (f *folder) uncount(onDisk string) error {
	info, err := os.Stat(onDisk)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.bytes -= info.Size()
	return nil
}

// commit lists the new files, and puts them in the place of the old.
func (f *folder) commit() (Summary, error) {
	names := slices.Compact(slices.Sorted(strings.Lines(f.names.String())))
	if err := f.write(manifestFile, []byte(manifestHeader+"\n"+strings.Join(names, ""))); err != nil {
		return Summary{}, err
	}
	return Summary{Files: len(names) + 1, Bytes: f.bytes}, f.swap()
}

// swap moves the old files out and the new ones in. The old manifest leaves last and the new
// one comes first, so that wherever this is cut short, the next export can still replace what is there.
func (f *folder) swap() error {
	// Somebody may have put a file there while the export was being written.
	if err := errors.Join(CheckFolder(f.dir), os.Mkdir(f.work("old"), folderMode)); err != nil {
		return err
	}
	if err := moveEntries(f.dir, f.work("old")); err != nil {
		return err
	}
	if err := os.Rename(f.work("new", manifestFile), filepath.Join(f.dir, manifestFile)); err != nil {
		return err
	}
	if err := moveEntries(f.work("new"), f.dir); err != nil {
		return err
	}
	return os.RemoveAll(f.work())
}

// moveEntries moves all that a folder holds but the manifest and the work.
func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); name != manifestFile && name != workFolder {
			if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// abandon removes what has been written.
func (f *folder) abandon() error {
	err := os.RemoveAll(f.work())
	if f.created && err == nil {
		return os.Remove(f.dir)
	}
	return err
}

type countingWriter struct {
	io.Writer
	bytes int64
}

func (w *countingWriter) Write(content []byte) (int, error) {
	n, err := w.Writer.Write(content)
	w.bytes += int64(n)
	return n, err
}
