package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Patterns are globs of paths from the catalog's root.
type Patterns []string

// PatternBelow returns the pattern for all that a folder holds, whatever signs its name has.
func PatternBelow(folder string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(folder) + "/**"
}

// Match reports whether a pattern matches the file or a folder above it. As in
// .gitignore, a pattern with a wildcard and no slash matches at any depth.
func (ps Patterns) Match(file string) bool { return ps.match(file, "") }

// MatchInOwnSource is Match, except that a source's file is matched only by patterns
// that start with the source's folder.
func (ps Patterns) MatchInOwnSource(file string) bool { return ps.match(file, SourceOf(file)) }

// Includes reports whether a list of what to include lets a file in. A source for
// which it has no pattern is included whole.
func (ps Patterns) Includes(file string) bool {
	source := SourceOf(file)
	return !slices.ContainsFunc(ps, func(pattern string) bool { return SourceOf(pattern) == source }) || ps.MatchInOwnSource(file)
}

// InSource returns patterns that match in a source what these match at the root.
func (ps Patterns) InSource(source string) (moved Patterns) {
	for _, pattern := range ps {
		if atAnyDepth(pattern) {
			pattern = "**/" + pattern
		}
		moved = append(moved, path.Join(SourceFolder(source), pattern))
	}
	return moved
}

func atAnyDepth(pattern string) bool {
	return !strings.Contains(pattern, "/") && strings.ContainsAny(pattern, "*?")
}

// match tries the patterns for the file's own source, and those for one other.
func (ps Patterns) match(file, other string) bool {
	own := SourceOf(file)
	return slices.ContainsFunc(ps, func(pattern string) bool {
		if source := SourceOf(pattern); source != own && source != other {
			return false
		}
		anywhere := atAnyDepth(pattern)
		pattern = strings.TrimPrefix(path.Clean(pattern), "/")
		for p := file; p != "." && p != "/"; p = path.Dir(p) {
			if p == pattern || doublestar.MatchUnvalidated(pattern, p) ||
				anywhere && doublestar.MatchUnvalidated(pattern, path.Base(p)) {
				return true
			}
		}
		return pattern == "."
	})
}
