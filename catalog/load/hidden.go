package load

import (
	"slices"

	"eventbook/catalog"
)

// keptMessages holds the last good messages that stand in for hidden ones.
type keptMessages map[*catalog.Message]reasonToKeep

type reasonToKeep struct {
	// cause is the error that hides the message.
	cause catalog.Finding
	// written covers what can still be read of the message. It is "" if nothing can.
	written string
}

// errorsOf returns the errors in a file's parts that can hide a message, or a part of one.
func errorsOf(parts []*catalog.Part) (found catalog.Findings) {
	for _, part := range parts {
		for _, finding := range part.Findings {
			if finding.Severity == catalog.Error && (finding.HidesDefinition() || finding.Rule == catalog.RuleStructure) {
				found.Add(finding)
			}
		}
		for _, use := range part.Uses {
			found.Add(errorsIn(use.Message)...)
		}
		for _, message := range part.Messages {
			found.Add(errorsIn(message)...)
		}
	}
	return found
}

// errorsIn returns the errors that hide a part of a message, which may be nil.
func errorsIn(message *catalog.Message) (found catalog.Findings) {
	if message == nil {
		return nil
	}
	collect := func(findings catalog.Findings) {
		for _, finding := range findings {
			if finding.Severity == catalog.Error && finding.HidesDefinition() {
				found.Add(finding)
			}
		}
	}
	collect(message.Findings)
	for _, schema := range []catalog.Schema{message.Payload, message.Headers} {
		if schema != nil {
			collect(schema.Findings())
		}
	}
	return found
}

// findSame returns the finding that is the same error as another, even if its line has moved, or nil.
func findSame(findings catalog.Findings, other catalog.Finding) *catalog.Finding {
	for i, finding := range findings {
		if finding.File == other.File && finding.Message == other.Message {
			return &findings[i]
		}
	}
	return nil
}

// keepHiddenMessages returns a file's parts with the earlier messages that its
// errors hide, or nil if they hide none. Of the earlier messages, keptBefore has
// those that were already hidden. Those that are kept now are added to kept.
//
// An error hides a message only if the message was lost when the error came.
// Many real files have an error for years, and still change as they are meant to.
func keepHiddenMessages(parts, earlier []*catalog.Part, keptBefore, kept keptMessages) []*catalog.Part {
	k := messageKeeper{errors: errorsOf(parts), errorsBefore: errorsOf(earlier), keptBefore: keptBefore, kept: kept}
	repaired, known := slices.Clone(parts), len(kept)
	for i := range min(len(parts), len(earlier)) {
		part := *parts[i]
		part.Uses = k.keepUses(part.Uses, earlier[i].Uses)
		part.Messages = k.keepMessages(part.Messages, earlier[i].Messages)
		// The errors of a replaced message must still be reported.
		part.Findings = slices.Concat(part.Findings, errorsOf(parts[i:i+1])).Sorted()
		part.Digest = digestWithKept(&part, kept)
		repaired[i] = &part
	}
	if len(kept) == known {
		return nil
	}
	return repaired
}

// digestWithKept covers what a part was read from, and what its kept messages say.
func digestWithKept(part *catalog.Part, kept keptMessages) catalog.Digest {
	messages := slices.Clone(part.Messages)
	for _, use := range part.Uses {
		messages = append(messages, use.Message)
	}
	texts := []string{part.Digest.String()}
	for _, message := range messages {
		if _, isKept := kept[message]; isKept {
			texts = append(texts, pinOf(message))
		}
	}
	return catalog.DigestOf(texts...)
}

func pinOf(message *catalog.Message) string {
	alone := catalog.Event{Message: message, Contract: message.Contract, Examples: message.Examples}
	return alone.Pin()
}

// messageKeeper compares one file's messages with those that it had before.
type messageKeeper struct {
	errors, errorsBefore catalog.Findings
	keptBefore, kept     keptMessages
}

// keepLost reports whether an error explains why an earlier message is gone, and notes it if so.
func (k messageKeeper) keepLost(earlier *catalog.Message) bool { return k.keep(earlier, k.errors, "") }

// keepDamaged reports whether an earlier message stands in for one that is still there but has
// errors, and notes it if so. That ends when the author edits the message and leaves the error
// in: then the reference is meant, as one is to a file that a build copies.
func (k messageKeeper) keepDamaged(earlier, now *catalog.Message) bool {
	errors := errorsIn(now)
	return len(errors) > 0 && len(errorsIn(earlier)) == 0 && k.keep(earlier, errors, pinOf(now))
}

func (k messageKeeper) keep(earlier *catalog.Message, errors catalog.Findings, written string) bool {
	if reason, wasKept := k.keptBefore[earlier]; wasKept && reason.written == written {
		if same := findSame(errors, reason.cause); same != nil {
			k.kept[earlier] = reasonToKeep{*same, written}
			return true
		}
	}
	for _, finding := range errors {
		if findSame(k.errorsBefore, finding) == nil {
			k.kept[earlier] = reasonToKeep{finding, written}
			return true
		}
	}
	return false
}

// successorOf returns the message that has taken an earlier one's place, or nil. Before and
// now are the messages of its name, which are several if they are versions of one event.
func successorOf(earlier *catalog.Message, before, now []*catalog.Message) *catalog.Message {
	hasVersionOf := func(like *catalog.Message) func(*catalog.Message) bool {
		return func(m *catalog.Message) bool { return m.Contract.Version.Get() == like.Contract.Version.Get() }
	}
	if i := slices.IndexFunc(now, hasVersionOf(earlier)); i >= 0 {
		return now[i]
	}
	for _, message := range now {
		if !slices.ContainsFunc(before, hasVersionOf(message)) {
			return message
		}
	}
	return nil
}

// keepMessages handles the messages that a file defines by themselves.
func (k messageKeeper) keepMessages(now, before []*catalog.Message) []*catalog.Message {
	byName := func(messages []*catalog.Message) map[string][]*catalog.Message {
		named := map[string][]*catalog.Message{}
		for _, message := range messages {
			named[message.Name] = append(named[message.Name], message)
		}
		return named
	}
	namedBefore, namedNow := byName(before), byName(now)
	repaired := slices.Clone(now)
	for _, earlier := range before {
		successor := successorOf(earlier, namedBefore[earlier.Name], namedNow[earlier.Name])
		switch {
		case successor != nil && k.keepDamaged(earlier, successor):
			repaired[slices.Index(now, successor)] = earlier
		case successor == nil && len(now) < len(before) && k.keepLost(earlier):
			repaired = append(repaired, earlier)
		}
	}
	return repaired
}

// keepUses handles the messages that a service sends or receives.
func (k messageKeeper) keepUses(now, before []*catalog.Use) []*catalog.Use {
	usedBefore, usedNow := messagesByUse(before), messagesByUse(now)
	repaired := slices.Clone(now)
	for _, earlier := range before {
		if earlier.Message == nil {
			continue
		}
		key := useKey{earlier.Action, earlier.Message.Name}
		successor := successorOf(earlier.Message, usedBefore[key], usedNow[key])
		switch {
		case successor != nil:
			if k.keepDamaged(earlier.Message, successor) {
				replaceMessage(repaired, successor, earlier.Message)
			}
		case earlier.Action != catalog.Mention && !isRenamed(earlier, usedBefore, now) && k.keepLost(earlier.Message):
			repaired = slices.DeleteFunc(repaired, func(use *catalog.Use) bool { return isRemnantOf(earlier, use, usedBefore) })
			repaired = append(repaired, earlier)
		}
	}
	return repaired
}

// useKey is what a service does with the messages of a name.
type useKey struct {
	action catalog.Action
	name   string
}

type usedMessages map[useKey][]*catalog.Message

func messagesByUse(uses []*catalog.Use) usedMessages {
	used := usedMessages{}
	for _, use := range uses {
		if use.Message != nil {
			key := useKey{use.Action, use.Message.Name}
			used[key] = append(used[key], use.Message)
		}
	}
	return used
}

func (u usedMessages) lacks(use *catalog.Use) bool {
	return use.Message != nil && u[useKey{use.Action, use.Message.Name}] == nil
}

func replaceMessage(uses []*catalog.Use, faulty, good *catalog.Message) {
	for i, use := range uses {
		if use.Message == faulty {
			replaced := *use
			replaced.Message = good
			uses[i] = &replaced
		}
	}
}

// isRenamed reports whether a readable new message travels where an earlier one did.
func isRenamed(earlier *catalog.Use, before usedMessages, now []*catalog.Use) bool {
	return slices.ContainsFunc(now, func(use *catalog.Use) bool {
		sameAddress := use.Route != nil && earlier.Route != nil && use.Route.Address == earlier.Route.Address
		return sameAddress && use.Action == earlier.Action && len(errorsIn(use.Message)) == 0 && before.lacks(use)
	})
}

// isRemnantOf reports whether a use is what an error has left of an earlier one: its
// message without an operation, or an empty message that is named after the broken reference.
func isRemnantOf(earlier, use *catalog.Use, before usedMessages) bool {
	if use.Message == nil {
		return false
	}
	if use.Action == catalog.Mention && use.Message.Name == earlier.Message.Name {
		return true
	}
	return use.Message.Payload == nil && len(errorsIn(use.Message)) > 0 && before.lacks(use)
}
