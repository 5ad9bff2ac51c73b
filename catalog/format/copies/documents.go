package copies

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/driver"
)

// mergeDocuments looks at the documents of one source that describe the same
// version of one service. What a later one repeats of an earlier one is dropped.
func (m *merger) mergeDocuments() {
	type serviceKey struct{ source, format, id, version string }
	groups, plain := map[serviceKey][]int{}, m.plainForms()
	for i, part := range m.parts {
		if app := cmp.Or(plain[part], part).Application; app != nil && part.FileFormat.Kind == catalog.ServiceDocument {
			key := serviceKey{catalog.SourceOf(part.File), part.FileFormat.ID, cmp.Or(app.Contract.ID.Get(), app.Title), app.Contract.Version.Get()}
			groups[key] = append(groups[key], i)
		}
	}
	for _, group := range groups {
		if len(group) == 1 {
			continue
		}
		slices.SortStableFunc(group, func(a, b int) int {
			return cmp.Or(falseFirst(plain[m.parts[a]] != nil, plain[m.parts[b]] != nil), editedFirst(m.parts[a], m.parts[b]))
		})
		known := map[operationKey][]original{}
		for _, i := range group {
			// A bundle is a copy even while it is out of date, and a webhook is known by its name alone.
			isCopy := isSplit(m.parts[group[0]]) && !isSplit(m.parts[i]) || m.parts[i].FileFormat.ID == driver.OpenAPI
			m.dropRepeats(i, known, isCopy)
			for _, use := range m.parts[i].Uses {
				if key := operationOf(use); use.Message != nil {
					known[key] = append(known[key], original{use.Message, m.parts[i].File})
				}
			}
		}
	}
}

// plainForms maps each OpenAPI document such as openapi-fr.yaml to the openapi.yaml beside it,
// if the two have the same version and the same webhooks. Their titles may differ.
func (m *merger) plainForms() map[*catalog.Part]*catalog.Part {
	byStem, plain := map[[2]string]*catalog.Part{}, map[*catalog.Part]*catalog.Part{}
	documents := slices.DeleteFunc(slices.Clone(m.parts), func(p *catalog.Part) bool { return p.FileFormat.ID != driver.OpenAPI || p.Application == nil })
	for _, part := range documents {
		byStem[[2]string{path.Dir(part.File), stemOf(part.File)}] = part
	}
	for _, part := range documents {
		stem := stemOf(part.File)
		other := byStem[[2]string{path.Dir(part.File), stem[:max(0, strings.LastIndexAny(stem, "-_."))]}]
		if other != nil && other.Application.Contract.Version.Get() == part.Application.Contract.Version.Get() &&
			slices.EqualFunc(part.Uses, other.Uses, func(a, b *catalog.Use) bool {
				return a.Message.Name == b.Message.Name && sameFields(a.Message.Payload, b.Message.Payload)
			}) {
			plain[part] = other
		}
	}
	return plain
}

// editedFirst prefers a source to a tool's output, a split document to a bundled one, and,
// within one folder, YAML to JSON.
func editedFirst(a, b *catalog.Part) int {
	isJSON := func(part *catalog.Part) bool { return strings.EqualFold(path.Ext(part.File), ".json") }
	return cmp.Or(sourceFirst(a.File, b.File), falseFirst(isSplit(b), isSplit(a)),
		strings.Compare(folderOfAnyFormat(a.File)+"/", folderOfAnyFormat(b.File)+"/"), falseFirst(isJSON(a), isJSON(b)))
}

// isSplit reports whether a document keeps any of its messages or schemas in other files.
func isSplit(part *catalog.Part) bool {
	return slices.ContainsFunc(part.Uses, func(use *catalog.Use) bool {
		message := use.Message
		return message != nil && (message.At.File != part.File ||
			message.Payload != nil && slices.ContainsFunc(message.Payload.Files(), func(file string) bool { return file != part.File }))
	})
}

// operationKey is what a service does, and where.
type operationKey struct {
	action  catalog.Action
	address string
}

func operationOf(use *catalog.Use) operationKey {
	if use.Route == nil {
		return operationKey{action: use.Action}
	}
	return operationKey{use.Action, use.Route.Address}
}

// dropRepeats removes the uses of a document that an earlier one has too.
// If the document is known to be a copy, their messages need only have the same name.
func (m *merger) dropRepeats(i int, known map[operationKey][]original, isCopy bool) {
	part := m.parts[i]
	var kept []*catalog.Use
	// noted holds the place of each repeated message among the copies.
	noted := map[*catalog.Message]int{}
	for _, use := range part.Uses {
		first := repeatedBy(use, part.File, known[operationOf(use)], isCopy)
		if first == nil {
			kept = append(kept, use)
			continue
		}
		if _, isNoted := noted[use.Message]; !isNoted {
			noted[use.Message] = len(m.copies)
			m.noteCopy(i, use.Message, *first)
			m.reportDifference(i, use.Message, first.message)
		}
		repeated := &m.copies[noted[use.Message]]
		repeated.Routes = append(repeated.Routes, use.Route)
	}
	if len(noted) > 0 {
		m.edit(i).Uses = kept
	}
}

// repeatedBy returns the known message that a use repeats, or nil.
func repeatedBy(use *catalog.Use, file string, known []original, isCopy bool) *original {
	message := use.Message
	if message == nil {
		return nil
	}
	// Without an address, only the paths can show that two operations are the same.
	addressed := operationOf(use).address != ""
	for _, other := range known {
		if other.message.Name == message.Name && versionOf(other.message) == versionOf(message) &&
			(isCopy || derivesFrom(file, other.file) || addressed && sameRules(message.Payload, other.message.Payload) && samePromises(message, other.message)) {
			return &other
		}
	}
	// A bundler writes a message in place of its reference, and so may change the name that it goes by.
	if len(known) != 1 || message.Payload == nil || !sameRules(message.Payload, known[0].message.Payload) {
		return nil
	}
	inlined := addressed && message.Unnamed && known[0].message.At.File != known[0].file
	if known[0].message.Name != message.Name && (inlined || derivesFrom(file, known[0].file)) {
		return &known[0]
	}
	return nil
}

// samePromises compares what two messages state. What a reader derives, as from a path, does not count.
func samePromises(a, b *catalog.Message) bool {
	stated := func(message *catalog.Message) []catalog.Statement {
		return slices.DeleteFunc(message.Contract.Statements(), func(s catalog.Statement) bool { return s.From != "" })
	}
	return slices.EqualFunc(stated(a), stated(b), func(a, b catalog.Statement) bool { return a.Key == b.Key && a.Text == b.Text })
}
