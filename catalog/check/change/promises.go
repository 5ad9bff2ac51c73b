package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// promise says how a change to one key is judged. To state a key for the first
// time is always safe.
type promise struct {
	subject string
	// kind is Reworded or MeaningChanged for prose, and empty for a value.
	kind Kind
	// weakens reports whether a change of value, or its removal, breaks subscribers.
	weakens func(pair Pair, was, is string) bool
}

func always(Pair, string, string) bool { return true }

// routingPromises judges what a subscriber needs to find and decode a message, beyond x-contract.
var routingPromises = map[string]promise{
	"contentType":                            {subject: "the content type", weakens: func(_ Pair, was, is string) bool { return is != "" && mediaType(was) != mediaType(is) }},
	"correlationId":                          {subject: "the place of the correlation id", weakens: always},
	"protocol":                               {subject: "the protocol", weakens: fewer},
	"bindings.kafka.schemaIdLocation":        {subject: "the place of the schema's id", weakens: always},
	"bindings.kafka.schemaIdPayloadEncoding": {subject: "the encoding of the schema's id", weakens: always},
	"bindings.amqp.contentEncoding":          {subject: "the content encoding", weakens: always},
	"bindings.amqp.cc":                       {subject: "the list of routing keys", weakens: fewer},
	"bindings.mqtt.qos":                      {subject: "the quality of service", weakens: func(_ Pair, was, is string) bool { return is < was }},
	"bindings.kafka.key":                     {subject: "the message key", weakens: always},
	"bindings.kafka.topic":                   {subject: "the Kafka topic", weakens: always},
	"bindings.amqp.exchange.name":            {subject: "the exchange", weakens: always},
}

// fewer reports whether a list that is still stated has lost an item.
func fewer(_ Pair, was, is string) bool {
	kept := strings.Split(is, ", ")
	return is != "" && slices.ContainsFunc(strings.Split(was, ", "), func(item string) bool { return !slices.Contains(kept, item) })
}

func mediaType(contentType string) string {
	name, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}

func statementsOf(event *catalog.Event) (statements []*catalog.Statement) {
	for _, statement := range append(event.Contract.Statements(), routing(event)...) {
		if _, judged := promiseFor(statement.Key); judged {
			statements = append(statements, &statement)
		}
	}
	return statements
}

// comparePromises compares the keys of two contracts.
func (fs *changeList) comparePromises(whole location, pair Pair) {
	m := matcher[catalog.Statement]{olds: statementsOf(pair.Before), news: statementsOf(pair.After)}
	m.inOrder(func(s *catalog.Statement) string { return s.Key })
	for _, match := range m.all() {
		old, now := cmp.Or(match.old, &catalog.Statement{}), cmp.Or(match.now, &catalog.Statement{})
		if key := cmp.Or(old.Key, now.Key); !sameWords(old.Text, now.Text) && !fs.reportedAsField(old, now) {
			judged, _ := promiseFor(key)
			fs.addPromiseChange(whole.forKey(key).withPositions(old.At, now.At), judged, pair, old.Text, now.Text)
		}
	}
}

// reportedAsField keeps an attribute that a schema implies from being a second
// change: a changed constant is told as the attribute, and all else as the field.
func (fs *changeList) reportedAsField(old, now *catalog.Statement) bool {
	if !strings.HasPrefix(cmp.Or(old.Key, now.Key), "envelope.") {
		return false
	}
	same := func(f *pendingChange) bool {
		return f.Part != Contract && f.Kind.affectsShape() && (f.Was == old.At || f.At == now.At)
	}
	if old.Text == "" || now.Text == "" {
		return slices.ContainsFunc(*fs, same)
	}
	*fs = slices.DeleteFunc(*fs, func(f *pendingChange) bool {
		return f.Part != Contract && f.Kind == ValuesAdded && f.Before == old.Text && f.After == now.Text
	})
	return false
}

func (fs *changeList) addPromiseChange(at location, p promise, pair Pair, was, is string) {
	if p.kind != "" {
		fs.addTextChange(at, p.kind, p.subject, "changes", was, is)
		return
	}
	class := Safe
	if was != "" && p.weakens != nil && p.weakens(pair, was, is) {
		class = Breaking
	}
	var f *pendingChange
	switch {
	case was == "":
		f = fs.add(at, class, PromiseChanged, "%s is now stated: %s.", p.subject, abbreviate(is))
	case is == "":
		f = fs.add(at, class, PromiseChanged, "%s, which was %s, is no longer stated.", p.subject, abbreviate(was))
	default:
		f = fs.add(at, class, PromiseChanged, "%s changes from %s to %s.", p.subject, abbreviate(was), abbreviate(is))
	}
	f.setValues(was, is)
}
