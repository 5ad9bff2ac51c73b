// Package tree gives the loader one view of the files that it may read,
// whether they lie in a folder, in a git commit or in the binary.
package tree

import (
	"crypto/sha1"
	"encoding/hex"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Tree is a set of files at one moment. It is safe for concurrent use.
type Tree interface {
	// Paths lists the files, sorted. It holds nothing that git ignores, and may
	// hold a file that has just been deleted.
	Paths() []string
	// Stat tells cheaply what is known of a listed file.
	Stat(path string) (Info, error)
	// Read returns a listed file that is no link. Content past
	// document.MaxFileSize is cut one byte after it.
	Read(path string) ([]byte, ID, error)
}

// Nested is a Tree that may be a subfolder of a repository.
type Nested interface {
	// Prefix is the path from the repository's root. It is empty, or ends in a slash.
	Prefix() string
	// ReadOuter reads a file by its path from the repository's root. It is
	// for CODEOWNERS, and never for a path that a file names.
	ReadOuter(path string) ([]byte, ID, error)
}

// Info is what Stat knows.
type Info struct {
	// ID is zero when the file must be read to know it.
	ID ID
	// Link is the target of a symbolic link, as it is written.
	Link string
	// Mount is set for a folder of the root that is a source, and is where its files are listed.
	Mount string
	// Unavailable is set for a submodule that cannot be read. Any path below it
	// may exist, and reading one says why it cannot be had.
	Unavailable bool
}

// ID identifies a file's content. It is git's id of a blob, so that a commit
// and a work tree share what has been parsed without the commit being read.
type ID [sha1.Size]byte

// IDOf returns the ID of a file's content.
func IDOf(content []byte) (id ID) {
	hash := sha1.New()
	hash.Write([]byte("blob " + strconv.Itoa(len(content)) + "\x00"))
	hash.Write(content)
	hash.Sum(id[:0])
	return id
}

// String returns the ID in hexadecimal.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// maxLinks is the most symbolic links that one path may pass through.
const maxLinks = 16

// Resolve returns the listed file that a path stands for, through any symbolic
// links. It fails for a path that leaves its source or ends in an ignored file.
func Resolve(t Tree, name string) (string, Info, bool) {
	for range maxLinks {
		listed := name
		for !Has(t, listed) {
			if listed = path.Dir(listed); listed == "." || listed == "/" {
				return "", Info{}, false
			}
		}
		info, err := t.Stat(listed)
		if err != nil || path.IsAbs(info.Link) {
			return "", Info{}, false
		}
		switch {
		case info.Mount != "":
			name = info.Mount + name[len(listed):]
		case info.Link != "":
			name = catalog.ResolvePath(listed, info.Link+name[len(listed):])
		default:
			return name, info, listed == name || info.Unavailable
		}
	}
	return "", Info{}, false
}

// Has reports whether a path is listed.
func Has(t Tree, name string) bool {
	_, found := slices.BinarySearch(t.Paths(), name)
	return found
}

// Below returns the listed files in and below a folder.
func Below(t Tree, folder string) []string {
	paths := t.Paths()
	if folder == "." {
		return paths
	}
	folder = strings.TrimSuffix(folder, "/")
	first, _ := slices.BinarySearch(paths, folder+"/")
	// In ASCII, 0 follows the slash.
	end, _ := slices.BinarySearch(paths, folder+"0")
	return paths[first:end:end]
}

// readLimited reads a file of about a known size, as Tree.Read promises.
func readLimited(file io.Reader, size int64) ([]byte, ID, error) {
	content := make([]byte, min(size, document.MaxFileSize)+1)
	n, err := io.ReadFull(file, content)
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
		return nil, ID{}, err
	}
	return content[:n], IDOf(content[:n]), nil
}
