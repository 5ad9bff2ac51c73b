package load

import "eventbook/catalog"

// borrowedFiles marks the schema files that documents reach only to receive what
// another team defines in them. Such a file is read as if no document referred to
// it, so that a subscriber neither takes over its event nor hides it.
func borrowedFiles(parts []*catalog.Part) map[string]bool {
	borrowed := map[string]bool{}
	var defined []*catalog.Message
	for _, part := range parts {
		defined = append(defined, part.Messages...)
		shared := sharedPayloads(part)
		for _, use := range part.Uses {
			switch {
			case use.Message == nil:
			case part.Defines(use) || shared[use.Message.Payload.Position()]:
				defined = append(defined, use.Message)
			default:
				for _, file := range use.Message.Payload.Files() {
					borrowed[file] = true
				}
			}
		}
	}
	if len(borrowed) == 0 {
		return nil
	}
	for _, message := range defined {
		for _, schema := range []catalog.Schema{message.Payload, message.Headers} {
			if schema != nil {
				for _, file := range schema.Files() {
					delete(borrowed, file)
				}
			}
		}
	}
	return borrowed
}

// sharedPayloads marks the schemas that a document receives under several names.
// Such a schema is a type that events share, and not an event.
func sharedPayloads(part *catalog.Part) map[catalog.Position]bool {
	names, shared := map[catalog.Position]string{}, map[catalog.Position]bool{}
	for _, use := range part.Uses {
		if use.Message == nil || part.Defines(use) || use.Message.Unnamed {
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
