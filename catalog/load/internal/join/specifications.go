package join

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/copies"
)

// specifiedUse is an AsyncAPI document's use of a message that a keyed part defines too.
type specifiedUse struct {
	use    *catalog.Use
	digest catalog.Digest
	// service is nil for the document of a domain.
	service *catalog.Application
}

// mergeSpecifications merges the AsyncAPI documents of an EventCatalog into the
// parts that name them. A message that both describe is one event, the keyed
// one; a message that only the document has stays, as an event of the service.
func (j *joiner) mergeSpecifications() {
	pairs := specificationsOf(j.Parts)
	if len(pairs) == 0 {
		return
	}
	j.Parts, j.specified, j.documentTitles = slices.Clone(j.Parts), map[string][]specifiedUse{}, map[string][]string{}
	keys := messageKeys{}
	for _, part := range j.Parts {
		keys.add(part.Messages)
	}
	for _, p := range pairs {
		// A title alone does not make a document the catalog's: it must repeat one of its messages too.
		keyed, document := j.Parts[p.keyed], j.Parts[p.document]
		listed := keys.listedOnlyBy(keyed.Uses, document.Uses)
		keyOf := func(use *catalog.Use) string {
			return cmp.Or(keys.of(use.Message), listed[copies.CoreName(use.Message.Name)])
		}
		if document.Application != nil && (!p.byTitle || slices.ContainsFunc(document.Uses, func(use *catalog.Use) bool { return keyOf(use) != "" })) {
			j.Parts[p.keyed], j.Parts[p.document] = j.mergeSpecification(*keyed, *document, keyOf)
		}
	}
}

// mergeSpecification returns a keyed part and its document as they count. Both are copies,
// since the originals outlive the snapshot. KeyOf returns "" for a message that only the document has.
func (j *joiner) mergeSpecification(keyed, document catalog.Part, keyOf func(*catalog.Use) string) (_, _ *catalog.Part) {
	// folded has what an earlier copy of the document has added.
	stated, folded := map[string]bool{}, map[[3]string]bool{}
	for _, use := range keyed.Uses {
		if stated[use.MessageKey] = true; use.Message != nil {
			folded[useKey(use)] = true
		}
	}
	var own, unstated []*catalog.Use
	for _, use := range document.Uses {
		key := keyOf(use)
		if key == "" {
			if !folded[useKey(use)] {
				own = append(own, use)
			}
			continue
		}
		j.specified[key] = append(j.specified[key], specifiedUse{use, document.Digest, keyed.Application})
		document.Findings = slices.Concat(document.Findings, findingsOf(use.Message))
		// The keyed part has the last word on the direction of a message that it lists.
		if !stated[key] {
			added := *use
			added.Message, added.MessageKey, added.Route = nil, key, nil
			unstated = append(unstated, &added)
		}
	}
	if keyed.Application == nil {
		if document.Uses = own; len(own) == 0 {
			document.Application = nil
		}
		return &keyed, &document
	}
	app := *keyed.Application
	j.documentTitles[app.Key] = append(j.documentTitles[app.Key], document.Application.Title)
	app.Servers = slices.Concat(app.Servers, slices.DeleteFunc(slices.Clone(document.Application.Servers), func(s *catalog.Server) bool {
		return slices.ContainsFunc(app.Servers, func(known *catalog.Server) bool { return known.Name == s.Name && known.Host == s.Host })
	}))
	keyed.Application, keyed.Uses = &app, slices.Concat(keyed.Uses, unstated, own)
	keyed.Findings, keyed.LinkPaths = slices.Concat(keyed.Findings, document.Findings), append(slices.Clip(keyed.LinkPaths), document.File)
	keyed.Digest = catalog.DigestOf(keyed.Digest.String(), document.Digest.String())
	return &keyed, &catalog.Part{File: document.File}
}

func useKey(use *catalog.Use) [3]string {
	return [3]string{string(use.Action), use.Message.Name, addressKey(use.Route)}
}

// fillFromSpecifications gives a keyed event what only its AsyncAPI documents state: its
// channels, payload, headers and examples.
func (j *joiner) fillFromSpecifications(ev *eventBuilder) {
	unrouted := len(ev.Channels) == 0
	for _, s := range j.specified[ev.Message.Key] {
		ev.inputs, ev.Copies = append(ev.inputs, s.digest), append(ev.Copies, s.use.Message)
		if route := s.use.Route; unrouted && route != nil && route.Address != "" {
			ev.addChannel(catalog.EventChannel{Route: route})
		}
		// A receiver's copy of an event may leave out what the receiver does not read.
		if s.use.Action == catalog.Receive && ev.Message.Kind == catalog.KindEvent && len(ev.Publishers) > 0 {
			continue
		}
		m, copied := *ev.Message, s.use.Message
		if m.Payload == nil && copied.Payload != nil {
			m.Payload, m.UnreadFormat = copied.Payload, ""
		}
		if m.Headers == nil {
			m.Headers = copied.Headers
		}
		if len(ev.Examples) == 0 {
			ev.Examples = slices.Clip(copied.Examples)
		}
		m.ContentType, m.Correlation = cmp.Or(m.ContentType, copied.ContentType), cmp.Or(m.Correlation, copied.Correlation)
		ev.Message = &m
	}
}
