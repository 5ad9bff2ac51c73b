package change

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/schema/jsonschema"
)

// compareWholeSchemas compares two schemas by the rules, and then lists what no rule explains.
func (j *comparer) compareWholeSchemas(at location, old, now catalog.Schema) changeList {
	w := j.compareSchemas(at, schemaSide{Schema: old}, schemaSide{Schema: now})
	w.compareNamespace(at, old, now)
	w.addUnclassifiedKeywords(at, old, now)
	return w.changeList
}

// addUnclassifiedKeywords compares two schemas as data, with all that they
// refer to, and lists the differences that no change explains yet. The field
// table shows only a part of a schema, so this is what makes the list complete.
func (w *schemaDiff) addUnclassifiedKeywords(root location, old, now catalog.Schema) {
	if w.format == "" || old.Digest() == now.Digest() {
		return
	}
	oldRoot, newRoot := bundleOf(old), bundleOf(now)
	if oldRoot == nil || newRoot == nil {
		return
	}
	differ := datadiff.New(resolverWithin(oldRoot, w.format), resolverWithin(newRoot, w.format))
	if w.format == catalog.JSONSchema {
		differ.MergeParts()
	}
	differ.Compare(oldRoot, newRoot)
	root = root.withPositions(old.Position(), now.Position())
	listed, counts := w.listedSoFar(), map[keywordRole]int{}
	unlisted := 0
	for _, difference := range differ.Differences() {
		k := keywordAt(difference, w.format)
		was, is := difference.Values()
		if k.role == keywordLocator || listed.explains(k, was, is) {
			continue
		}
		if counts[k.role]++; counts[k.role] > maxPerRole[k.role] && k.class(was) != Breaking {
			unlisted++
			continue
		}
		w.addKeywordChange(w.locationOf(root, k.field), k, was, is)
	}
	if unlisted > 0 {
		w.add(root, Safe, Unclassified, "%s has %s, which pass and are not listed.", root, catalog.Count(unlisted, "more difference"))
	}
	if differ.Exhausted() {
		w.add(root, Breaking, Undecided, "%s is too large to be compared in full.", root)
	}
	if differ.Merged() && len(w.changeList) == 0 && differAsWritten(oldRoot, newRoot) {
		w.add(root, Safe, Unclassified, "%s is written in another way. The format's rules find no break in that.", root)
	}
	w.changeList = w.distinct()
}

// differAsWritten reports whether two bundles of JSON Schema differ before their parts are merged.
func differAsWritten(old, now *document.Node) bool {
	differ := datadiff.New(resolverWithin(old, catalog.JSONSchema), resolverWithin(now, catalog.JSONSchema))
	differ.Compare(old, now)
	return slices.ContainsFunc(differ.Differences(), func(difference *datadiff.Step) bool {
		return keywordAt(difference, catalog.JSONSchema).role != keywordLocator
	})
}

func (w *schemaDiff) addKeywordChange(at location, k keyword, was, is string) {
	if strings.HasPrefix(k.name, "x-unresolved-") && was != "" {
		w.add(at, Breaking, Undecided, "%s changes around a reference that cannot be read, so a break cannot be ruled out.", at)
		return
	}
	subject := "the keyword " + k.path + " of " + at.String()
	switch k.path {
	case "":
		subject = "the definition of " + at.String()
	case "example":
		subject = "the example of " + at.String()
	}
	f := w.addUnclassified(at, k.class(was), subject, was, is)
	f.keyword = k.name
	if k.role == keywordJudged {
		f.Message += " The format's rules find no break in that."
	}
}

// bundleOf returns a schema as one JSON document. It returns nil for a schema
// that is broken or is no JSON, whose text the comparison of files covers.
func bundleOf(schema catalog.Schema) *document.Node {
	var content []byte
	if s, isJSON := schema.(*jsonschema.Schema); isJSON {
		content = s.BundleJSON()
	} else if schema.Format() != catalog.Protobuf {
		// A broken schema has no content.
		bundle, _ := schema.Bundle()
		content = bundle.Content
	}
	root := document.ParseText(catalog.Position{Line: 1}, document.JSON, content).Root
	if root.True() {
		// The schema true is another spelling of {}.
		return &document.Node{Type: document.Object, File: root.File}
	}
	return root
}

// resolverWithin follows the references of a bundle: JSON Schema's pointers, or Avro's names.
func resolverWithin(root *document.Node, format catalog.Format) datadiff.Resolver {
	if format == catalog.JSONSchema {
		return func(n *document.Node) *document.Node {
			if pointer, local := strings.CutPrefix(n.Ref().Str(), "#"); local {
				return root.Pointer(pointer)
			}
			return nil
		}
	}
	named := map[string]*document.Node{}
	collectAvroNames(root, "", named)
	return func(n *document.Node) *document.Node {
		if n.Kind() == document.String && slices.Contains([]string{"", "type", "items", "values"}, n.Key) {
			return named[n.Text]
		}
		return nil
	}
}

func collectAvroNames(n *document.Node, namespace string, named map[string]*document.Node) {
	if slices.Contains([]string{"record", "enum", "fixed"}, n.Get("type").Str()) {
		if stated := n.Get("namespace"); stated != nil {
			namespace = stated.Str()
		}
		named[strings.TrimPrefix(namespace+"."+n.Get("name").Str(), ".")] = n
	}
	for i := range n.Items {
		collectAvroNames(&n.Items[i], namespace, named)
	}
}

// listedChanges indexes the changes of a schema by plain path, to tell which differences they explain.
type listedChanges struct {
	// shape has the paths at or below which a shape changes, and replaced those whose whole type does.
	shape, replaced map[string]bool
	kinds           map[string][]Kind
	texts           map[string]bool
}

func (fs changeList) listedSoFar() listedChanges {
	listed := listedChanges{shape: map[string]bool{}, replaced: map[string]bool{}, kinds: map[string][]Kind{}, texts: map[string]bool{"": true, `""`: true}}
	whole := []Kind{SchemaChanged, FieldAdded, FieldRemoved, FieldRenamed, TypeChanged, AlternativeAdded, AlternativeRemoved, NullChanged, Repeated, Undecided}
	for _, f := range fs {
		listed.texts[f.Before], listed.texts[f.After] = true, true
		for _, path := range []string{catalog.PlainPath(f.location.oldPath), catalog.PlainPath(f.location.newPath)} {
			listed.kinds[path] = append(listed.kinds[path], f.Kind)
			listed.replaced[path] = listed.replaced[path] || slices.Contains(whole, f.Kind)
			for _, holder := range pathAndAncestors(path) {
				listed.shape[holder] = listed.shape[holder] || f.Kind.affectsShape()
			}
		}
	}
	return listed
}

func (l listedChanges) explains(k keyword, was, is string) bool {
	path := catalog.PlainPath(k.field)
	has := func(kinds ...Kind) bool {
		return slices.ContainsFunc(l.kinds[path], func(kind Kind) bool { return slices.Contains(kinds, kind) })
	}
	replaced := slices.ContainsFunc(pathAndAncestors(path), func(holder string) bool { return l.replaced[holder] })
	switch {
	case l.texts[was] && l.texts[is]:
		return true
	case k.role == keywordJudged:
		return replaced || l.shape[path]
	case k.role == keywordMachine:
		return has(TypeChanged, ConstraintsChanged, Undecided)
	case k.name == "default":
		return has(DefaultChanged, NullChanged, TypeChanged)
	case k.name == contract.Key || k.name == "deprecated":
		return has(MeaningChanged, Deprecated, DeprecationChanged, SunsetChanged, PromiseChanged, ValuesRemoved)
	}
	// A keyword that comes or goes with a new type is part of that change.
	return replaced && (was == "" || is == "")
}
