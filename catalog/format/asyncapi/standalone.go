package asyncapi

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
)

// IsMessageKey reports whether a Message Object may have a key, in any version of AsyncAPI.
func IsMessageKey(key string) bool {
	_, known := messageSpec.keys[key]
	return known || isExtension(key)
}

// ReadMessages reads Message Objects that stand in a file with no document
// around them. One that has no name is called by its key, or else after the file.
func ReadMessages(files document.Files, file *document.File, nodes []*document.Node) []*catalog.Message {
	r := newReader(files, file, &catalog.Part{})
	var messages []*catalog.Message
	for _, n := range nodes {
		// No document states the version, but these keys exist only in AsyncAPI 2.
		r.declared = latest
		if n.Get("schemaFormat") != nil || n.Get("messageId") != nil {
			r.declared = lastOf2
		}
		r.version = r.declared
		m := r.message(n, nameHints{key: n.Key})
		if m.Unnamed {
			m.Name = targetName(file.Path)
		}
		messages = append(messages, m)
	}
	return messages
}
