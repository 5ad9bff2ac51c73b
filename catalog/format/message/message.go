// Package message reads AsyncAPI messages that stand alone: a file that is one
// Message Object, or a mapping of them, and that no document uses.
package message

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/asyncapi"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/schema"
)

// Format recognises and reads files of AsyncAPI messages.
var Format = driver.Format{
	FileFormat: catalog.FileFormat{ID: "asyncapi-message", Noun: "AsyncAPI message file", Kind: catalog.BareDefinition},
	Path:       driver.AnyData,
	Keywords:   []string{"payload", "summary", "contentType"},
	Header:     regexp.MustCompile(`(?ms)^contentType: .*^payload:\s*$|^payload:\s*$.*^contentType: `),
	Is:         func(file *document.File) bool { return len(messagesIn(file)) > 0 },
	WhyNot:     whyNot,
	Fallback:   true,
	Read:       read,
}

// messagesIn returns the file's one message, or those that it lists with their names.
func messagesIn(file *document.File) []*document.Node {
	root := file.Root
	if isMessage(root) || isSignal(root) {
		// A payload alone may as well be a patch for a message elsewhere.
		if len(root.Items) == 1 && !liesAmongMessages(file) {
			return nil
		}
		return []*document.Node{root}
	}
	if root.Get("openapi") != nil || root.Get("$schema") != nil || root.Get("properties") != nil || bare.HoldsSchemas(root) {
		return nil
	}
	list := cmp.Or(root.Get("components").Get("messages"), root.Get("messages"), root.Get("oneOf"), root)
	listed := slices.AppendSeq(slices.Collect(list.Members()), list.Elements())
	// A list that is called messages, and holds some, vouches for those without a payload.
	vouches := list.Key == "messages" && slices.ContainsFunc(listed, isMessage)
	return slices.DeleteFunc(listed, func(n *document.Node) bool {
		return !isMessage(n) && (!vouches || !lacksOnlyPayload(n)) || n.Key == "" && n.Get("name") == nil
	})
}

func liesAmongMessages(file *document.File) bool {
	return strings.EqualFold(path.Base(path.Dir(file.Path)), "messages")
}

// lacksOnlyPayload reports whether a mapping has keys of a Message Object and no others, but no payload.
func lacksOnlyPayload(n *document.Node) bool {
	return n.Kind() == document.Object && len(n.Items) > 0 && n.Get("payload") == nil && n.Ref() == nil &&
		!slices.ContainsFunc(n.Items, func(member document.Node) bool { return !asyncapi.IsMessageKey(member.Key) })
}

// isSignal reports whether a file is a named message with no payload. Much else has a name
// and a summary, so it takes two signs. A trait has the same keys, and only its path tells it apart.
func isSignal(root *document.Node) bool {
	if root.Get("name").Str() == "" || !lacksOnlyPayload(root) ||
		slices.ContainsFunc(catalog.LowerWords(root.File.Path), func(word string) bool { return word == "trait" || word == "traits" }) {
		return false
	}
	described, typed := root.Get("summary").Str() != "", strings.Contains(root.Get("contentType").Str(), "/")
	return described && typed || (described || typed) && (isSchema(root.Get("headers")) || liesAmongMessages(root.File))
}

// isMessage reports whether a mapping has a schema as its payload, and either
// mostly keys of a Message Object, or a name and a payload with fields.
func isMessage(n *document.Node) bool {
	if !isSchema(n.Get("payload")) || n.Get("properties") != nil {
		return false
	}
	known := 0
	for member := range n.Members() {
		if asyncapi.IsMessageKey(member.Key) {
			known++
		}
	}
	return 2*known > len(n.Items) || n.Get("name").Str() != "" && bare.HoldsSchemas(n.Get("payload"))
}

// isSchema tells the schema of a payload from the payload of an example.
func isSchema(n *document.Node) bool {
	if n.Ref() != nil || bare.HasJSONType(n) || n.Get("type").Str() == "null" || n.Get("schemaFormat") != nil && n.Get("schema") != nil || schema.LooksLikeAvro(n) {
		return true
	}
	// A mistake in the type must be reported, and not hide the message.
	for field := range n.Get("properties").Members() {
		if bare.HasJSONType(field) || field.Ref() != nil {
			return true
		}
	}
	return bare.HoldsSchemas(n)
}

func whyNot(file *document.File) string {
	switch root := file.Root; {
	case isMessage(root) || bare.HoldsSchemas(root.Get("payload")):
		return "It holds a payload and too little else. Give it a name to have it read as an AsyncAPI message."
	case isSchema(cmp.Or(root.Get("subscribe"), root.Get("publish")).Get("message").Get("payload")):
		return "It is a channel that no AsyncAPI document refers to."
	}
	return ""
}

func read(files document.Files, file *document.File, _ driver.Settings) []*catalog.Part {
	part := &catalog.Part{}
	for ; file != nil; file = file.Next {
		part.Findings.Add(file.Findings...)
		messages := asyncapi.ReadMessages(files, file, messagesIn(file))
		// A file that lists messages beside an address is a channel.
		if address := file.Root.Get("address"); address.Str() != "" && file.Root.Get("messages") != nil {
			for _, m := range messages {
				m.Routes = []*catalog.Route{{Address: address.Str(), At: address.Position()}}
			}
		}
		part.Messages = append(part.Messages, messages...)
	}
	for _, m := range part.Messages {
		bare.Place(m)
	}
	return []*catalog.Part{part}
}
