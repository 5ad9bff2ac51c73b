package join

import (
	"eventbook/catalog"
)

// gatherTypes lists the shared types, each with the events that use its file.
func (j *joiner) gatherTypes() {
	var types []*catalog.SharedType
	for _, part := range j.Parts {
		types = append(types, part.Types...)
	}
	if len(types) == 0 {
		return
	}
	j.snapshot.Types = withDistinctIDs(types, func(t *catalog.SharedType) *string { return &t.ID },
		func(t *catalog.SharedType) string { return t.Schema.Position().String() })
	j.attachKeyFiles()
	users := make(map[string][]*catalog.Event, len(types))
	for _, shared := range j.snapshot.Types {
		users[shared.Schema.Position().File] = nil
		if !shared.Unrelated {
			j.report(shared.Schema.Findings()...)
		}
	}
	for _, event := range j.snapshot.Events {
		for _, file := range schemaFiles(event) {
			if known, shared := users[file]; shared && (len(known) == 0 || known[len(known)-1] != event) {
				users[file] = append(known, event)
			}
		}
	}
	for _, shared := range j.snapshot.Types {
		shared.UsedBy = users[shared.Schema.Position().File]
	}
}

// attachKeyFiles gives the event of orders-value.avsc the key in orders-key.avsc.
func (j *joiner) attachKeyFiles() {
	keys := map[string]*catalog.Part{}
	for _, part := range j.Parts {
		if len(part.Types) > 0 {
			if value := catalog.ValueFileOfKey(part.Types[0].Schema.Position().File); value != "" {
				keys[value] = part
			}
		}
	}
	for _, ev := range j.builders {
		if part := keys[ev.Message.At.File]; part != nil {
			ev.KeyFile, ev.inputs = part.Types[0].Schema, append(ev.inputs, part.Digest)
		}
	}
}

func schemaFiles(event *catalog.Event) (files []string) {
	for _, schema := range []catalog.Schema{event.Message.Payload, event.Message.Headers, event.KeySource().Schema} {
		if schema != nil {
			files = append(files, schema.Files()...)
		}
	}
	return files
}
