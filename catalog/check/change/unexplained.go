package change

import (
	"cmp"
	"maps"
	"slices"

	"eventbook/catalog"
)

// How the review names the two schemas in the reasons of a verdict.
var (
	oldReadsNew = catalog.Sides{Reader: "old schema", Writer: "new schema"}
	newReadsOld = catalog.Sides{Reader: "new schema", Writer: "old schema"}
)

// addUnexplainedReasons makes breaking changes of the reasons of a verdict that no change explains,
// so that nothing that a field table cannot show passes as safe.
func (w *schemaDiff) addUnexplainedReasons(root location, verdict catalog.Compatibility, kind Kind, outcome string, sides catalog.Sides) {
	if verdict.Answer == catalog.Yes {
		return
	}
	if verdict.Answer == catalog.Unknown {
		kind, outcome = Undecided, "cannot be judged"
	}
	covered, shaped := w.byPath()
	for _, reason := range verdict.Reasons {
		path := catalog.PlainPath(reason.Path)
		known := shaped[path]
		if w.blamed[path] || known != nil && known.Class == Breaking || slices.ContainsFunc(pathAndAncestors(path), func(outer string) bool { return covered[outer] }) {
			continue
		}
		if known != nil {
			known.Class = Breaking
			known.Message += " This " + outcome + ". " + reason.Sentence(sides)
			continue
		}
		at := w.locationOf(root, reason.Path)
		shaped[path] = w.add(at, Breaking, kind, "%s changes in a way that %s. %s", at, outcome, reason.Sentence(sides))
		shaped[path].reason = &reason
	}
}

// byPath returns the paths below which all is explained, and the gravest change of shape at each path.
func (w *schemaDiff) byPath() (covered map[string]bool, shaped map[string]*pendingChange) {
	covered, shaped = maps.Clone(w.explained), map[string]*pendingChange{}
	for _, f := range w.changeList {
		if !f.Kind.affectsShape() {
			continue
		}
		whole := slices.Contains([]Kind{SchemaChanged, FieldAdded, FieldRemoved, FieldRenamed, TypeChanged, AlternativeAdded, Repeated, Undecided}, f.Kind)
		for _, path := range [...]string{catalog.PlainPath(f.location.oldPath), catalog.PlainPath(f.location.newPath)} {
			if covered[path] = covered[path] || whole && f.Class == Breaking; f.severityRank() >= cmp.Or(shaped[path], f).severityRank() {
				shaped[path] = f
			}
		}
	}
	return covered, shaped
}

// locationOf returns the location of a path in a verdict, with the lines, the sunset
// and the waivers of the field there and of those that hold it.
func (w *schemaDiff) locationOf(at location, path string) location {
	at.oldPath, at.newPath = path, path
	outermostFirst := pathAndAncestors(path)
	slices.Sort(outermostFirst)
	for _, holder := range outermostFirst {
		old, now := cmp.Or(w.oldRows().Find(holder), &catalog.Row{}), cmp.Or(w.newRows().Find(holder), &catalog.Row{})
		at = at.withPositions(old.At, now.At).withFieldKeys(old.Contract, now.Contract)
	}
	return at
}

// pathAndAncestors returns a path without its marks, and the paths of all that hold it.
func pathAndAncestors(path string) []string {
	path = catalog.PlainPath(path)
	paths := []string{path}
	for i := range path {
		if path[i] == '.' {
			paths = append(paths, path[:i])
		}
	}
	return append(paths, "")
}
