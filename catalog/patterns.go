package catalog

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Patterns are globs of paths from the catalog's root.
type Patterns []string

// Match reports whether a pattern matches the file or a folder above it. As in
// .gitignore, a pattern with a wildcard and no slash matches at any depth.
func (ps Patterns) Match(file string) bool {
	return slices.ContainsFunc(ps, func(pattern string) bool {
		anywhere := !strings.Contains(pattern, "/") && strings.ContainsAny(pattern, "*?")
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
