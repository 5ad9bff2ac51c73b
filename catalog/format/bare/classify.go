package bare

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/copies"
)

// Classify tells events from shared types, and returns a part for each
// candidate. used reports whether a contract refers to a file. Classify reads
// no file, and leaves the candidates as they are.
//
// A type's kind depends on what it declares, on its own path, and on who refers
// to it. What merely lies beside it never counts.
func Classify(candidates []*Candidate, used func(file string) bool, config *catalog.Config) []*catalog.Part {
	g := newGraph(candidates)
	for _, family := range g.families {
		family.guess = guessFor(family, used)
	}
	g.markRenderings()
	ambiguous := g.ambiguousIDs()
	parts := make([]*catalog.Part, len(candidates))
	for i, c := range candidates {
		parts[i] = &catalog.Part{File: c.File, FileFormat: c.format, Findings: c.findings}
		digested := []string{c.digest.String()}
		for _, n := range g.nodesOf[c] {
			guess := n.guess(config)
			digested = append(digested, string(guess.Reason), guess.Detail, n.family.patternsDigest)
			if guess.IsEvent {
				message := *n.message
				message.Guess = guess
				if ambiguous[n.eventID] {
					message.Caption = cmp.Or(message.Caption, n.lineage)
					digested = append(digested, message.Caption)
				}
				parts[i].Messages = append(parts[i].Messages, &message)
			} else if !n.onlyAsEvent || guess.Reason == catalog.Configured {
				parts[i].Types = append(parts[i].Types, &catalog.SharedType{
					ID: guess.TypeID, Name: n.message.Name, Schema: n.message.Payload, Unrelated: n.isUnrelated(), Guess: guess,
				})
			}
		}
		parts[i].Digest = catalog.DigestOf(digested...)
	}
	reportUnread(candidates, parts, used)
	return parts
}

// ambiguousIDs returns the ids that events claim whose files have different names and one
// title. That title does not tell them apart, so each is shown under its file's name.
func (g *graph) ambiguousIDs() map[string]bool {
	keys, ambiguous := make(map[string]string, len(g.families)), map[string]bool{}
	for _, f := range g.families {
		if n := f.versions[0]; f.guess.IsEvent {
			if key, seen := keys[n.eventID]; seen && key != n.message.Key {
				ambiguous[n.eventID] = true
			}
			keys[n.eventID] = n.message.Key
		}
	}
	return ambiguous
}

// guessFor decides for all versions of one name. The first rule that applies counts.
func guessFor(f *family, used func(file string) bool) catalog.Guess {
	event := func(reason catalog.GuessReason, detail string) catalog.Guess {
		return catalog.Guess{IsEvent: true, Reason: reason, Detail: detail}
	}
	sharedType := func(reason catalog.GuessReason, detail string) catalog.Guess {
		return catalog.Guess{Reason: reason, Detail: detail}
	}
	latest := f.versions[0]
	// The contract's own event shows the schema already.
	if used(latest.file.File) {
		return sharedType(catalog.UsedByContract, "")
	}

	apart := latest.file.apart
	if apart.firm {
		return sharedType(catalog.SetApartByPath, apart.why)
	}

	// It says that it is an event, or an envelope does.
	if n := f.first(func(n *node) bool { return n.declaration != "" }); n != nil {
		return event(catalog.DeclaresItself, n.declaration)
	}
	if n := f.first(func(n *node) bool { return n.offeredBy != nil }); n != nil {
		return event(catalog.InEnvelope, n.offeredBy.message.Name)
	}

	// It is a part of something else.
	if latest.isEnvelope && latest.envelope.exhaustive {
		return sharedType(catalog.IsEnvelope, "")
	}
	if user := f.user(); user != nil {
		return sharedType(catalog.UsedBySchema, user.message.Name)
	}
	if n := f.first(func(n *node) bool { return n.api != "" }); n != nil {
		return sharedType(catalog.UsedByAPI, n.api)
	}
	if f.first(func(n *node) bool { return used(n.file.File) }) != nil {
		return sharedType(catalog.UsedByContract, "")
	}

	// It cannot be a message, or lies where messages do not.
	if !latest.hasContent {
		return sharedType(catalog.HasNoFields, "")
	}
	switch {
	case apart.key || isKeyName(latest.message.Name) && latest.message.Payload.Format() != catalog.JSONSchema:
		return sharedType(catalog.NamedAsPart, "the key of a topic")
	case latest.namedAsCall:
		return sharedType(catalog.NamedAsPart, "the request or the response of a call")
	case latest.namedAsEvent:
	case isOpenEnvelope(latest.declaredType):
		return sharedType(catalog.IsOpenEnvelope, "")
	case apart.why != "":
		return sharedType(catalog.SetApartByPath, apart.why)
	}
	return event(catalog.NotReferredTo, "")
}

// guess returns the guess for the node's family, unless eventbook.yaml overrules it.
func (n *node) guess(config *catalog.Config) *catalog.Guess {
	guess := n.family.guess
	if isEvent, stated := n.configured(config); stated {
		guess = catalog.Guess{IsEvent: isEvent, Reason: catalog.Configured, Detail: "schemas.types"}
		if isEvent {
			guess.Detail = "schemas.events"
		}
	}
	guess.Patterns, guess.EventID, guess.TypeID = n.family.patterns, n.eventID, n.typeID
	guess.FormerEventID = n.formerEventID
	return &guess
}

// configured returns what eventbook.yaml says of a type. An entry that names it
// exactly wins over a wider pattern, and schemas.types wins over schemas.events.
func (n *node) configured(config *catalog.Config) (isEvent, stated bool) {
	switch {
	case slices.Contains(config.TypeSchemas, n.pattern):
		return false, true
	case slices.Contains(config.EventSchemas, n.pattern):
		return true, true
	case config.TypeSchemas.MatchInOwnSource(n.file.File):
		return false, true
	}
	// A pattern that takes a whole file for events does not mean the parts within it.
	isPart := n.isEnvelope || slices.ContainsFunc(n.users, func(u user) bool { return u.file == n.file })
	return true, config.EventSchemas.MatchInOwnSource(n.file.File) && (n.family.guess.IsEvent || !isPart)
}

// isUnrelated reports whether a type serves only tests, tools and APIs.
func (n *node) isUnrelated() bool {
	if !n.unrelatedKnown {
		// Setting this first ends the search in a circle of types.
		n.unrelatedKnown, n.unrelated = true, true
		servesEvents := n.family.guess.IsEvent || slices.ContainsFunc(n.users, func(u user) bool { return !u.isUnrelated() })
		n.unrelated = n.file.apart.unrelated || !servesEvents && (n.servesAPI() || len(n.users) > 0)
	}
	return n.unrelated
}

// markRenderings makes a shared type of a JSON Schema that was generated from
// one in Avro or Protobuf. Nothing refers to such a file, yet it is no event.
func (g *graph) markRenderings() {
	types := map[string]string{}
	for _, f := range g.families {
		if latest := f.versions[0]; !f.guess.IsEvent && latest.message.Payload.Format() != catalog.JSONSchema {
			key := copies.RenderingKey(latest.message)
			types[key] = cmp.Or(types[key], latest.file.File)
		}
	}
	if len(types) == 0 {
		return
	}
	for _, f := range g.families {
		if latest := f.versions[0].message; f.guess.Reason == catalog.NotReferredTo && latest.Payload.Format() == catalog.JSONSchema {
			if key := copies.RenderingKey(latest); key != "" && types[key] != "" {
				f.guess = catalog.Guess{Reason: catalog.RepeatsType, Detail: types[key]}
			}
		}
	}
}
