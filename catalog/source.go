package catalog

import (
	"path"
	"slices"
	"strings"
	"time"
)

// Source is another repository or folder whose contracts join the catalog.
type Source struct {
	// Name is a slug. The source's files have paths below Mount(Name).
	Name string
	// One of URL and Path is set.
	URL, Path string
	// Ref is empty for the remote's default branch.
	Ref string
	// Dir is the folder within it that counts, or "" for all of it.
	Dir string
	// Poll is zero when it is not stated.
	Poll time.Duration
	At   Position
	// Problem, if set, says in a clause why the entry cannot be used.
	Problem string
}

// sourceFolderPrefix starts the folder of a source, as it starts a user's home. Unlike @,
// it starts no folder that real repositories have, and YAML needs no quotes for it.
const sourceFolderPrefix = "~"

// SourceFolder returns the folder that holds a source's files. The root's name is "", and its folder ".".
func SourceFolder(source string) string {
	if source == "" {
		return "."
	}
	return sourceFolderPrefix + source
}

// SplitSource returns the source that a path lies in, and the path within it.
func SplitSource(file string) (source, rest string) {
	mounted, found := strings.CutPrefix(file, sourceFolderPrefix)
	if source, rest, _ = strings.Cut(mounted, "/"); !found || source == "" {
		return "", file
	}
	return source, rest
}

// SourceOf returns the source that a path lies in, or "" for the root.
func SourceOf(file string) string {
	source, _ := SplitSource(file)
	return source
}

// ResolvePath returns the path of what a file names, from its own folder or, with a
// leading slash, from the top of its source. It is "" for what lies outside that source.
func ResolvePath(from, name string) string {
	source, from := SplitSource(from)
	folder := path.Dir(from)
	if path.IsAbs(name) {
		folder = "."
	}
	name = path.Join(folder, name)
	if name == ".." || strings.HasPrefix(name, "../") || source == "" && SourceOf(name) != "" {
		return ""
	}
	if source == "" {
		return name
	}
	return path.Join(SourceFolder(source), name)
}

// ConfigFiles returns the names that a configuration may have, the preferred one first.
func ConfigFiles() []string { return []string{ConfigFile, "eventbook.yml"} }

// IsConfigFile reports whether a path has the name of a configuration.
func IsConfigFile(name string) bool {
	return slices.Contains(ConfigFiles(), strings.ToLower(path.Base(name)))
}
