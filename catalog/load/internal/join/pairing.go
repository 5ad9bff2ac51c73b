package join

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/copies"
	"eventbook/catalog/support/textutil"
)

// specificationPair is a keyed part and one of its AsyncAPI documents, by their places among the parts.
type specificationPair struct {
	keyed, document int
	// byTitle reports that the keyed part does not name the document.
	byTitle bool
}

// specificationsOf pairs keyed parts with the documents that they name, and then
// with those that have the title of one of these or of their service.
// EventCatalog's generator leaves the documents that it has read where they are.
func specificationsOf(parts []*catalog.Part) (pairs []specificationPair) {
	if !slices.ContainsFunc(parts, func(part *catalog.Part) bool { return len(part.Specifications) > 0 || isKeyedService(part) }) {
		return nil
	}
	byFile, byTitle := map[string]int{}, map[string]int{}
	for i, part := range parts {
		byFile[part.File] = i
		if !isKeyedService(part) {
			continue
		}
		title := slugOr(part.Application.Title)
		if known, found := byTitle[title]; !found ||
			catalog.CompareVersions(part.Application.Contract.Version.Get(), parts[known].Application.Contract.Version.Get()) > 0 {
			byTitle[title] = i
		}
	}
	named := map[int]bool{}
	for i, part := range parts {
		for _, file := range part.Specifications {
			if at, read := byFile[file]; read && parts[at].Application != nil {
				pairs, named[at] = append(pairs, specificationPair{keyed: i, document: at}), true
				byTitle[slugOr(parts[at].Application.Title)] = i
			}
		}
	}
	for i, part := range parts {
		if part.Application == nil || isKeyedService(part) || named[i] {
			continue
		}
		if keyed, found := byTitle[slugOr(part.Application.Title)]; found {
			pairs = append(pairs, specificationPair{keyed: keyed, document: i, byTitle: true})
		}
	}
	return pairs
}

func isKeyedService(part *catalog.Part) bool {
	return part.Application != nil && part.FileFormat.Kind == catalog.LinkedResource
}

// messageKeys finds the key of a message by its key or its title. Only letters
// and digits count, since the generator writes OrderPlaced as orderplaced.
type messageKeys map[string]string

func (k messageKeys) add(messages []*catalog.Message) {
	for _, message := range messages {
		k[textutil.Fold(message.Key)] = message.Key
		title := textutil.Fold(message.Title)
		k[title] = cmp.Or(k[title], message.Key)
	}
	delete(k, "")
}

// of returns the key of the message that a document's message stands for, or "".
func (k messageKeys) of(m *catalog.Message) string {
	return cmp.Or(k[textutil.Fold(m.Name)], k[textutil.Fold(m.Title)], k[textutil.Fold(m.DefinedAs)])
}

// listedOnlyBy returns, by their core names, the keys of the messages that a service's page lists and
// its document does not have. One that has GateOpenedIntegrationEvent then means GateOpened.
func (k messageKeys) listedOnlyBy(page, document []*catalog.Use) map[string]string {
	inDocument, listed := map[string]bool{}, map[string]string{}
	for _, use := range document {
		inDocument[k.of(use.Message)] = true
	}
	for _, use := range page {
		if name := copies.CoreName(use.MessageKey); name != "" && !inDocument[use.MessageKey] && k[textutil.Fold(use.MessageKey)] == use.MessageKey {
			listed[name] = use.MessageKey
		}
	}
	return listed
}
