package load

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/load/internal/join"
)

// borrowedFiles marks the schema files that documents reach only to receive what
// another team defines in them, or to wrap their envelope. Such a file is read as if
// no document referred to it, so that a document neither takes over its events nor hides them.
func (l *loader) borrowedFiles() map[string]bool {
	borrowed := map[string]bool{}
	borrow := func(message *catalog.Message) {
		for _, file := range message.Payload.Files() {
			borrowed[file] = true
		}
	}
	var defined []*catalog.Message
	for _, part := range l.parts {
		defined = append(defined, part.Messages...)
		shared := l.sharedPayloads(part)
		for _, use := range part.Uses {
			switch {
			case use.Message == nil:
			case l.defines(part, use) || shared[use.Message.Payload.Position()]:
				defined = append(defined, use.Message)
			default:
				borrow(use.Message)
			}
		}
	}
	for _, message := range defined {
		if bare.OnlyWraps(message) {
			borrow(message)
		}
	}
	if len(borrowed) == 0 {
		return nil
	}
	for _, message := range slices.DeleteFunc(defined, bare.OnlyWraps) {
		for _, schema := range schemasOf(message) {
			for _, file := range schema.Files() {
				delete(borrowed, file)
			}
		}
	}
	return borrowed
}

// defines reports whether a part speaks for the payload of a message that it uses. It does not when
// it only receives an event whose schema is another team's. The use must have a Message.
func (l *loader) defines(part *catalog.Part, use *catalog.Use) bool {
	m := use.Message
	provides := use.Role == catalog.Provider || m.Role == catalog.Provider || m.Kind != catalog.KindEvent
	if use.Action != catalog.Receive || provides || m.Payload == nil {
		return true
	}
	file := m.Payload.Position().File
	// A document high up in a repository encloses other teams' folders too.
	return part.Holds(file) && (path.Dir(file) == path.Dir(part.File) || !l.speaksForItself(file, m, part))
}

// speaksForItself reports whether a schema in a folder below a part's has a contract of its own:
// an x-contract, a manual beside it, or another owner in CODEOWNERS.
func (l *loader) speaksForItself(file string, message *catalog.Message, part *catalog.Part) bool {
	if schema := l.Open(file); schema != nil && schema.Root.Get(contract.Key) != nil {
		return true
	}
	if owner := l.Owner(file); owner != nil && owner.Value.Team != l.Owner(part.File).Get().Team {
		return true
	}
	names := []string{"manual", nameSlug(file), catalog.Slug(message.Name)}
	// The files are in order, so those of one folder are together.
	prefix := path.Dir(file) + "/"
	first, _ := slices.BinarySearchFunc(l.markdownFiles, prefix, func(f join.MarkdownFile, prefix string) int { return strings.Compare(f.Path, prefix) })
	for _, markdown := range l.markdownFiles[first:] {
		name, inFolder := strings.CutPrefix(markdown.Path, prefix)
		if !inFolder {
			break
		}
		// A text that a document refers to is that document's, and no manual of the schema.
		if !strings.Contains(name, "/") && !l.used[markdown.Path] && slices.Contains(names, nameSlug(name)) {
			return true
		}
	}
	return false
}

// nameSlug returns the slug of a file's name without its endings, such as .schema.json.
func nameSlug(file string) string {
	name := path.Base(file)
	return catalog.Slug(strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".schema"))
}

// sharedPayloads marks the schemas that a document receives under several names.
// Such a schema is a type that events share, and not an event.
func (l *loader) sharedPayloads(part *catalog.Part) map[catalog.Position]bool {
	names, shared := map[catalog.Position]string{}, map[catalog.Position]bool{}
	for _, use := range part.Uses {
		if use.Message == nil || l.defines(part, use) || use.Message.Unnamed {
			continue
		}
		place := use.Message.Payload.Position()
		if name, seen := names[place]; seen && name != use.Message.Name {
			shared[place] = true
		}
		names[place] = use.Message.Name
	}
	return shared
}
