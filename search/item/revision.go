package item

import "eventbook/catalog"

// Revision changes whenever an item's passages may have. It is zero for the
// kinds that are few, whose passages are compared on every build.
type Revision [2]catalog.Digest

// Revision returns the item's revision.
func (it *Item) Revision() Revision {
	switch subject := it.Subject.(type) {
	case *catalog.Event:
		if it.Superseded {
			return Revision{subject.Revision, subject.Latest().Revision}
		}
		return Revision{subject.Revision, subject.Service.Revision}
	case *catalog.Service:
		return Revision{subject.Revision}
	case *catalog.Channel:
		return Revision{channelDigest(subject)}
	case *catalog.Guide:
		return Revision{subject.Manual.Digest, catalog.DigestOf(subject.Title)}
	case *catalog.SharedType:
		return Revision{subject.Schema.Digest(), catalog.DigestOf(subject.Name)}
	}
	return Revision{}
}

// channelDigest covers a channel's texts as written, which spares parsing their Markdown.
func channelDigest(channel *catalog.Channel) catalog.Digest {
	texts := append(make([]string, 0, 8), channel.Address)
	for _, route := range channel.Routes {
		texts = append(texts, route.Title, route.Description)
		for _, parameter := range route.Parameters {
			texts = append(texts, parameter.Description)
		}
	}
	return catalog.DigestOf(texts...)
}
