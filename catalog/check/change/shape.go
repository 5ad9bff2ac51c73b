package change

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// repeatBudget is the number of changes after which a type whose changes are
// already listed is pointed to, and not compared again at each of its paths.
const repeatBudget = 200

// schemaDiff compares two type graphs of one format side by side. It follows the
// graphs and not their tables, which may be cut.
type schemaDiff struct {
	changeList
	format catalog.Format
	today  catalog.Date
	// forwardCompatible reports that a JSON Schema's old readers are known to take all that is now sent.
	forwardCompatible bool
	// sendersSide judges what a receiver accepts. backwardCompatible then reports
	// that it is known to take all that was sent before.
	sendersSide, backwardCompatible bool
	// oldKeys and newKeys are the field keys that manuals state, and keyed the
	// paths on the way to them.
	oldKeys, newKeys map[string]*catalog.FieldContract
	// oldRows and newRows unfold the two sides, for the few changes that only a verdict finds.
	oldRows, newRows func() catalog.Table
	oldTypes         func() typesByPath
	keyed            map[string]bool
	visits           map[[2]*catalog.Type]*typePairVisit
	fingerprints     map[fingerprintKey]string
	// explained holds the paths at and below which a verdict has nothing to add,
	// and blamed those at which it has nothing.
	explained, blamed map[string]bool
}

// typePairVisit is the first comparison of two types.
type typePairVisit struct {
	open bool
	path string
	// worst is the gravest of the changes found, or nil.
	worst *pendingChange
}

// wideningClass is the class of a change that lets the publisher send more than before.
func (w *schemaDiff) wideningClass() Class {
	return breakingIf(!w.forwardCompatible && !w.sendersSide)
}

// narrowingClass is the class of a change that allows less than before. That
// harms no subscriber, but it does harm those who send a command.
func (w *schemaDiff) narrowingClass() Class {
	return breakingIf(w.sendersSide && !w.backwardCompatible)
}

// acceptsOldType reports whether a command's new type takes every value of its old one.
func (w *schemaDiff) acceptsOldType(old, now *catalog.Type) bool {
	unbounded := len(now.Enum)+len(now.Constraints) == 0
	switch {
	case !w.sendersSide || w.format == catalog.Protobuf:
		return false
	case now.Kind == catalog.KindAny && unbounded:
		return true
	case old.Format != now.Format:
		return w.backwardCompatible && now.Format == "" && old.Kind == now.Kind
	}
	return w.backwardCompatible || w.format == catalog.JSONSchema && old.Kind == catalog.KindInteger && now.Kind == catalog.KindNumber && unbounded
}

// compareValue compares the types of a payload, of items or of a map's values.
func (w *schemaDiff) compareValue(at location, old, now *catalog.Type) {
	old, now = cmp.Or(old, &catalog.Type{}), cmp.Or(now, &catalog.Type{})
	if w.compareTypes(at, old, now) {
		w.compareNullability(at, old.Nullable, now.Nullable)
	}
}

// compareTypes reports whether the two are alike enough for their details to be worth listing.
func (w *schemaDiff) compareTypes(at location, old, now *catalog.Type) bool {
	old, now = withoutNull(old), withoutNull(now)
	switch {
	case old.Kind == catalog.KindUnresolved || now.Kind == catalog.KindUnresolved:
		w.compareUnresolved(at, old, now)
	case old.Kind == catalog.KindAny && now.Kind != catalog.KindAny && len(old.Enum) == 0:
		w.add(at, w.narrowingClass(), TypeChanged, "%s now has a stated type: %s.", at, typeLabel(now)).setValues(typeLabel(old), typeLabel(now))
	case w.format == catalog.JSONSchema && old.Kind == catalog.KindNumber && now.Kind == catalog.KindInteger && (old.Format == "" || old.Format == now.Format):
		w.add(at, w.narrowingClass(), TypeChanged, "%s is now always a whole number.", at).setValues(typeLabel(old), typeLabel(now))
		w.compareDetails(at, old, now)
		return true
	case len(old.Enum) > 0 && len(now.Enum) > 0 && (old.Kind == catalog.KindUnion || now.Kind == catalog.KindUnion):
		// The values of an enum of several types say more than those types do.
		w.compareDetails(at, old, now)
		return true
	case !w.related(old, now):
		w.add(at, breakingIf(!w.acceptsOldType(old, now)), TypeChanged, "%s changes from %s to %s.", at, typeLabel(old), typeLabel(now)).setValues(typeLabel(old), typeLabel(now))
	case old.Kind >= catalog.KindObject || now.Kind >= catalog.KindObject:
		w.compareOnce(at, old, now)
		return true
	default:
		w.compareDetails(at, old, now)
		return true
	}
	return false
}

// withoutNull unwraps a union that only marks one type as nullable.
func withoutNull(t *catalog.Type) *catalog.Type {
	if t.Kind == catalog.KindUnion && len(t.Variants) == 1 {
		return t.Variants[0]
	}
	return t
}

func (w *schemaDiff) compareUnresolved(at location, old, now *catalog.Type) {
	switch {
	case old.Kind == now.Kind && old.Name == now.Name:
		w.explained[catalog.PlainPath(at.newPath)] = true
	case now.Kind == catalog.KindUnresolved:
		w.add(at, Breaking, Undecided, "%s now refers to %s, which cannot be read, so a break cannot be ruled out.", at, now.Name)
	default:
		w.add(at, Breaking, Undecided, "%s referred to %s, which cannot be read, so a break cannot be ruled out.", at, old.Name)
	}
}

// family is what must stay for a type to count as the same.
func (w *schemaDiff) family(t *catalog.Type) string {
	switch {
	case w.format != catalog.JSONSchema:
		return t.Kind.String() + " " + t.Native
	case t.Kind == catalog.KindMap:
		return catalog.KindObject.String()
	}
	return t.Kind.String()
}

func (w *schemaDiff) related(old, now *catalog.Type) bool {
	if old.Kind == catalog.KindUnion || now.Kind == catalog.KindUnion {
		families := map[string]bool{}
		for _, option := range flattenUnions(old) {
			families[w.family(option)] = true
		}
		return old.Kind == now.Kind || slices.ContainsFunc(flattenUnions(now), func(t *catalog.Type) bool { return families[w.family(t)] })
	}
	return w.family(old) == w.family(now) && (old.Format == "" || old.Format == now.Format || w.format == catalog.JSONSchema && slices.Contains(narrowerFormats[old.Format], now.Format))
}

// narrowerFormats lists, for a format of JSON Schema, those whose values all have it too. A verdict cannot
// stand in for this: it is Yes for any change to a field that a contradiction keeps from being sent.
var narrowerFormats = map[string][]string{
	"int64": {"int32"}, "double": {"float"}, "iri": {"uri"}, "uri-reference": {"uri"}, "iri-reference": {"uri", "iri", "uri-reference"},
}

func typeLabel(t *catalog.Type) string {
	if t.Format != "" {
		return t.Label() + " (" + t.Format + ")"
	}
	return t.Label()
}

// compareOnce compares two types that hold others, unless that would tell nothing new.
func (w *schemaDiff) compareOnce(at location, old, now *catalog.Type) {
	pair := [2]*catalog.Type{old, now}
	first := w.visits[pair]
	switch keyed := at.oldPath != "" && w.keyed[catalog.PlainPath(at.newPath)]; {
	case first == nil:
		first = &typePairVisit{path: at.oldPath}
		w.visits[pair] = first
	case first.open, first.worst == nil && !keyed:
		return
	case len(w.changeList) > repeatBudget && !keyed:
		kind := Repeated
		if first.worst.Kind == MeaningChanged {
			kind = MeaningChanged
		}
		w.add(at, first.worst.Class, kind, "%s changes in the same way as %s.", at, first.path)
		return
	}
	start := len(w.changeList)
	first.open = true
	w.compareContainer(at, old, now)
	if first.open = false; len(w.changeList) > start {
		first.worst = slices.MaxFunc(w.changeList[start:], func(a, b *pendingChange) int { return a.severityRank() - b.severityRank() })
	}
}

func (f *pendingChange) severityRank() int {
	switch {
	case f.Class == Safe:
		return 0
	case f.Class == Meaning && f.Kind != MeaningChanged:
		return 1
	case f.Class == Meaning:
		return 2
	}
	return 3
}

func (w *schemaDiff) compareContainer(at location, old, now *catalog.Type) {
	old, now = unionAsObject(old, now), unionAsObject(now, old)
	if old.Kind == catalog.KindUnion || now.Kind == catalog.KindUnion {
		w.compareAlternatives(at, alternativesOf(old), alternativesOf(now))
		return
	}
	w.compareDetails(at, old, now)
	w.compareContentModel(at, old, now)
	w.compareExpressions(at, old, now)
	at.moved = w.compareFields(at, old, now)
	if old.Kind == catalog.KindArray && (old.Elem != nil || now.Elem != nil) {
		w.compareElements(at.forElements("[]"), old, now)
	} else if old.Elem != nil && (now.Elem != nil || now.Content != catalog.Closed) {
		w.compareElements(at.forElements("{}"), old, now)
	}
	if len(old.Variants)+len(now.Variants) > 0 {
		w.compareAlternatives(at, alternativesWithin(old), alternativesWithin(now))
	}
}

// compareElements compares the items of two arrays, or the values of two maps. Their
// keys other than a deprecation count as those of the field that holds them.
func (w *schemaDiff) compareElements(at location, old, now *catalog.Type) {
	w.compareValue(at, old.Elem, now.Elem)
	if old.Elem != nil && now.Elem != nil {
		none := &catalog.Notes{}
		w.compareDeprecation(at, deprecationOf(cmp.Or(old.ElemNotes, none).Contract), deprecationOf(cmp.Or(now.ElemNotes, none).Contract), w.today)
	}
}

func (w *schemaDiff) compareContentModel(at location, old, now *catalog.Type) {
	switch wasClosed, closed := old.Content == catalog.Closed, now.Content == catalog.Closed; {
	case wasClosed && !closed:
		w.add(at, Safe, ContentChanged, "%s is now open to fields that it does not declare.", at).setValues("closed", "open")
	case closed && !wasClosed && w.sendersSide:
		w.add(at, Breaking, ContentChanged, "%s is now closed, so any further field that a sender adds is refused.", at).setValues("open", "closed")
	case closed && !wasClosed:
		w.add(at, Safe, ContentChanged, "%s is now closed, so any field added later breaks subscribers who validate.", at).setValues("open", "closed")
	}
}

func (w *schemaDiff) compareNullability(at location, was, is bool) {
	switch {
	case is && !was:
		w.add(at, w.nullClass(at), NullChanged, "%s may now be null.", at).setValues("never null", "may be null")
	case was && !is:
		w.add(at, w.narrowingClass(), NullChanged, "%s is no longer null.", at).setValues("may be null", "never null")
	}
}
