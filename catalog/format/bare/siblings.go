package bare

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// compareSiblings notes what the types of one file say about each other.
func (r reader) compareSiblings(entries []*declaredType) {
	inner := map[string]bool{}
	for _, e := range entries {
		if len(entries) == 1 {
			break
		}
		used := r.siblingsIn(e.message.Payload.Root())
		for _, name := range used {
			inner[name] = true
		}
		// Avro refers to files, so within one file its types need symbols of their own.
		if e.format() == catalog.Avro {
			e.symbol = r.file.Path + "#" + e.message.Payload.Root().Name
			for _, name := range used {
				e.uses = append(e.uses, r.file.Path+"#"+name)
			}
		}
	}
	named := len(entries) > 1 && !holdsEvents(r.file.Path) && slices.ContainsFunc(entries, func(e *declaredType) bool { return e.marked || e.eventLike })
	for _, e := range entries {
		e.inner, e.outshone = inner[e.message.Payload.Root().Name], named
		if topic := r.pathInfo.topic; topic != "" && !e.inner {
			e.marked = true
			e.message.Routes = []*catalog.Route{{Address: topic, At: e.message.At}}
		}
	}
}

// holdsEvents reports whether a file is called event.proto or gate_events.avsc,
// so that what it declares are events, whatever their names.
func holdsEvents(file string) bool {
	stem, _ := cutVersion(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	words := catalog.LowerWords(stem)
	return len(words) > 0 && isEventFolder(words[len(words)-1]) && (len(words) == 1 || words[len(words)-1] != "event")
}

// siblingsIn returns the file's other types that a type holds directly.
func (r reader) siblingsIn(root *catalog.Type) (names []string) {
	seen := map[*catalog.Type]bool{}
	for queue := []*catalog.Type{root}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if t == nil || seen[t] {
			continue
		}
		if seen[t] = true; t.Name != root.Name && r.siblings[t.Name] {
			names = append(names, t.Name)
			continue
		}
		queue = append(append(queue, t.Elem), t.Variants...)
		for _, field := range t.Fields {
			queue = append(queue, field.Type)
		}
	}
	return names
}
