package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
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
		at := w.locationOf(root, k.field)
		subject := "the keyword " + k.path + " of " + at.String()
		if k.path == "" {
			subject = "the definition of " + at.String()
		}
		if strings.HasPrefix(k.name, "x-unresolved-") && was != "" {
			w.add(at, Breaking, Undecided, "%s changes around a reference that cannot be read, so a break cannot be ruled out.", at)
			continue
		}
		f := w.addUnclassified(at, k.class(was), subject, was, is)
		if f.keyword = k.name; k.role == keywordJudged {
			f.Message += " The format's rules find no break in that."
		}
	}
	if unlisted > 0 {
		w.add(root, Safe, Unclassified, "%s has %s, which pass and are not listed.", root, catalog.Count(unlisted, "more difference"))
	}
	if differ.Exhausted() {
		w.add(root, Breaking, Undecided, "%s is too large to be compared in full.", root)
	}
	w.changeList = w.distinct()
}

// bundleOf returns a schema as one JSON document. It returns nil for a schema
// that is broken or is no JSON, whose text the comparison of files covers.
func bundleOf(schema catalog.Schema) *document.Node {
	if schema.Format() == catalog.Protobuf {
		return nil
	}
	bundle, err := schema.Bundle()
	if err != nil {
		return nil
	}
	root := document.ParseText(catalog.Position{Line: 1}, document.JSON, bundle.Content).Root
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

// keywordRole is what a keyword of a schema does.
type keywordRole uint8

const (
	// keywordAnnotation is prose, an example or another tool's extension.
	keywordAnnotation keywordRole = iota
	// keywordJudged limits the values, so the format's verdict answers for it.
	keywordJudged
	// keywordMachine changes how values are read, and no verdict answers for it.
	keywordMachine
	// keywordLocator only holds definitions, or is compared as the event's contract.
	keywordLocator
)

// maxPerRole is the most passing differences that are listed for one schema. One
// that is only rearranged can differ in hundreds of the keywords that its verdict has judged.
var maxPerRole = map[keywordRole]int{keywordJudged: 5, keywordAnnotation: MaxUnclassified, keywordMachine: MaxUnclassified}

// keyword is the place of a difference within a schema.
type keyword struct {
	// field is the path of the field that it belongs to, and path leads from there to the difference.
	field, path string
	name        string
	role        keywordRole
}

// class judges a difference that no rule explains. To state something for the first time is safe.
func (k keyword) class(was string) Class {
	switch {
	case was == "" || k.role == keywordJudged || slices.Contains(exampleKeys, k.name):
		return Safe
	case k.role == keywordMachine:
		return Breaking
	}
	return Meaning
}

// schemaGrammar says what the keywords of one format hold.
type schemaGrammar struct {
	// fields is the keyword that holds the fields by name, and elements gives the mark in a path for each that holds elements.
	fields   string
	elements map[string]string
	// schemas hold a schema or a list of them, and named hold schemas under names that are no fields.
	schemas, named  []string
	judged, machine []string
}

var grammars = map[catalog.Format]schemaGrammar{
	catalog.JSONSchema: {
		fields:   "properties",
		elements: map[string]string{"items": "[]", "prefixItems": "[]", "additionalItems": "[]", "unevaluatedItems": "[]", "contains": "[]", "additionalProperties": "{}"},
		schemas:  []string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "propertyNames", "unevaluatedProperties"},
		named:    []string{"patternProperties", "dependentSchemas", "dependencies"},
		judged: []string{
			"type", "const", "enum", "required", "dependentRequired", "format", "pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
			"multipleOf", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "minContains", "maxContains", "minProperties", "maxProperties",
			"readOnly", "writeOnly",
		},
		machine: []string{"contentEncoding", "contentMediaType", "discriminator", "xml", "x-unresolved-ref", "x-unresolved-not", "x-unresolved-if", "x-unresolved-oneOf"},
	},
	catalog.Avro: {
		fields:   "fields",
		elements: map[string]string{"items": "[]", "values": "{}"},
		schemas:  []string{"type"},
		judged:   []string{"name", "namespace", "symbols", "size", "aliases"},
		machine:  []string{"logicalType", "precision", "scale", "order"},
	},
}

// keywordAt reads the way to a difference by a format's grammar.
func keywordAt(difference *datadiff.Step, format catalog.Format) keyword {
	grammar, steps := grammars[format], difference.Steps()[1:]
	k, start := keyword{role: keywordJudged}, 0
	for i := 0; i < len(steps); i++ {
		switch key := steps[i].Key; {
		case steps[i].Item, slices.Contains(grammar.schemas, key):
		case key == grammar.fields && i+1 < len(steps):
			i++
			k.field, start = joinPath(k.field, steps[i].Key), i+1
		case grammar.elements[key] != "" && i+1 < len(steps) && !steps[i+1].Item:
			k.field, start = k.field+grammar.elements[key], i+1
		case key == grammar.fields, grammar.elements[key] != "":
		case slices.Contains(grammar.named, key):
			i++
		default:
			k.name, k.path, k.role = key, datadiff.PathOf(steps[start:]), grammar.roleOf(steps[i:], i == 0)
			return k
		}
	}
	k.path = datadiff.PathOf(steps[start:])
	return k
}

// roleOf returns the role of the keyword with which some steps start.
func (g schemaGrammar) roleOf(steps []*datadiff.Step, atRoot bool) keywordRole {
	switch key := steps[0].Key; {
	case atRoot && (datadiff.IsDefinitionKey(key) || key == "$schema" || key == "deprecated" || key == contract.Key):
		return keywordLocator
	case key == contract.Key && onlyWaives(steps[len(steps)-1]):
		return keywordLocator
	case slices.Contains(g.judged, key):
		return keywordJudged
	case slices.Contains(g.machine, key):
		return keywordMachine
	}
	return keywordAnnotation
}

// onlyWaives reports whether a difference is one of waivers, which are about the review and not the contract.
func onlyWaives(difference *datadiff.Step) bool {
	value := cmp.Or(difference.New, difference.Old)
	if value.Get(contract.Key) != nil && len(value.Items) == 1 {
		value = value.Get(contract.Key)
	}
	return value.Get("waive") != nil && len(value.Items) == 1 ||
		slices.ContainsFunc(difference.Steps(), func(step *datadiff.Step) bool { return step.Key == "waive" })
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
