package catalog

import (
	"slices"
	"strings"
)

// PathWithin reports whether a field's path is another or lies below it. Every path lies below "".
func PathWithin(path, outer string) bool {
	return outer == "" || strings.HasPrefix(PlainPath(path)+".", PlainPath(outer)+".")
}

// PlainPath drops the marks of arrays and maps, which authors may leave out.
func PlainPath(path string) string {
	if strings.IndexByte(path, '[') < 0 && strings.IndexByte(path, '{') < 0 {
		return path
	}
	return strings.TrimPrefix(strings.ReplaceAll(strings.ReplaceAll(path, "[]", ""), "{}", ""), ".")
}

// Find returns the first row at a path, or nil.
func (t Table) Find(path string) *Row {
	path = PlainPath(path)
	for i := range t.Rows {
		if PlainPath(t.Rows[i].Path) == path {
			return &t.Rows[i]
		}
	}
	return nil
}

// pointer says that the fields below one path are those that a table shows below another. Both are plain paths.
type pointer struct{ from, to string }

// maxSamePaths bounds the paths that are found for one field, where many types hold each other.
const maxSamePaths = 100

// SamePaths returns a plain path, and those others at which the table shows the same
// field. In a type that holds itself, "parent.parent.name" is shown at "name".
func (t Table) SamePaths(path string) []string {
	return t.followPointers([]string{PlainPath(path)}, func(p pointer, path string) (string, bool) {
		rest, isBelow := strings.CutPrefix(path, p.from)
		if !isBelow || !strings.HasPrefix(rest, ".") {
			return "", false
		}
		return strings.TrimPrefix(p.to+rest, "."), true
	})
}

// PathsOfValue is SamePaths, with the paths at which the table shows the types that the field's value holds again.
func (t Table) PathsOfValue(path string) []string {
	return t.followPointers(t.SamePaths(path), func(p pointer, path string) (string, bool) { return p.to, PathWithin(p.from, path) })
}

// followPointers adds to some paths all that they lead to, each once.
func (t Table) followPointers(paths []string, follow func(pointer, string) (string, bool)) []string {
	for i := 0; i < len(paths) && len(paths) < maxSamePaths; i++ {
		for _, p := range t.pointers {
			if next, leads := follow(p, paths[i]); leads && !slices.Contains(paths, next) {
				paths = append(paths, next)
			}
		}
	}
	return paths
}

// Has says whether the schema declares a field, whether or not a row has its path.
// That is unknown in a table that is cut, and below what could not be read.
func (t Table) Has(path string) Answer {
	answer := No
	for _, same := range t.SamePaths(path) {
		if t.Find(same) != nil {
			return Yes
		}
		if t.Cut || slices.ContainsFunc(t.holes, func(hole string) bool { return same != hole && PathWithin(same, hole) }) {
			answer = Unknown
		}
	}
	return answer
}
