package change

import (
	"cmp"
	"regexp"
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

// promisesByKey leaves out the version, the status and the deprecation, which are compared as a whole.
var promisesByKey = map[string]promise{
	"owner":                                  {subject: "the owner"},
	"domain":                                 {subject: "the domain"},
	"meaning":                                {subject: "the meaning of the event", kind: MeaningChanged},
	"publishedWhen":                          {subject: "when the event is published", kind: MeaningChanged},
	"identity.fields":                        {subject: "the identity by which a repeat is recognised", kind: MeaningChanged},
	"identity.scope":                         {subject: "the scope of the event's identity", kind: MeaningChanged},
	"eventTime":                              {subject: "the field that holds the event time", kind: MeaningChanged},
	"systemOfRecord":                         {subject: "the system of record", kind: Reworded},
	"subject.field":                          {subject: "the field that names the subject", kind: Reworded},
	"subject.scope":                          {subject: "the scope of the subject", kind: Reworded},
	"ordering.note":                          {subject: "the note on ordering", kind: Reworded},
	"replay.sideEffects":                     {subject: "what a replay may cause", kind: Reworded},
	"unknownVersions":                        {subject: "the handling of unknown versions", kind: Reworded},
	"envelope.idFrom":                        {subject: "the origin of the envelope's id", kind: Reworded},
	"retention.kind":                         {subject: "the kind of retention"},
	"envelope.dataschema":                    {subject: "the dataschema"},
	"delivery":                               {subject: "the delivery guarantee", weakens: func(_ Pair, _, is string) bool { return is != "exactly-once" }},
	"ordering.key":                           {subject: "the key within which order is kept", weakens: always},
	"retention.period":                       {subject: "retention", weakens: shorter},
	"retention.cleanup":                      {subject: "the cleanup policy", weakens: always},
	"replay.versions":                        {subject: "the range of versions that can be replayed", weakens: narrower},
	"compatibility":                          {subject: "the declared compatibility", weakens: func(_ Pair, was, is string) bool { return !Covers(is, was) }},
	"envelope.format":                        {subject: "the envelope's format", weakens: always},
	"envelope.mode":                          {subject: "the envelope's mode", weakens: always},
	"envelope.specversion":                   {subject: "the CloudEvents version", weakens: always},
	"envelope.type":                          {subject: "the CloudEvents type", weakens: always},
	"envelope.source":                        {subject: "the CloudEvents source", weakens: always},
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

func shorter(pair Pair, _, _ string) bool {
	return pair.After.Contract.Retention.Period.Get() < pair.Before.Contract.Retention.Period.Get()
}

var versionInRange = regexp.MustCompile(`\d+(\.\d+){0,2}`)

// narrower tries the versions that the event has, and those that the old range names.
func narrower(pair Pair, was, is string) bool {
	versions := versionInRange.FindAllString(was, -1)
	for _, version := range pair.Before.Versions {
		versions = append(versions, version.Version())
	}
	return is == "" || slices.ContainsFunc(versions, func(v string) bool { return catalog.InRange(v, was) && !catalog.InRange(v, is) })
}

func mediaType(contentType string) string {
	name, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}

func statementsOf(event *catalog.Event) (statements []*catalog.Statement) {
	for _, statement := range append(event.Contract.Statements(), routing(event)...) {
		if _, judged := promisesByKey[statement.Key]; judged {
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
			fs.addPromiseChange(whole.forKey(key).withPositions(old.At, now.At), promisesByKey[key], pair, old.Text, now.Text)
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
