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

func statementsOf(event *catalog.Event) (statements []*catalog.Statement) {
	for _, statement := range event.Contract.Statements() {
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
		if key := cmp.Or(old.Key, now.Key); !saysTheSame(pair, old, now) && !fs.reportedAsField(old, now) {
			judged, _ := promiseFor(key)
			if pair.Event().Contract.Envelope.Format.Get() != catalog.CloudEvents {
				// Other envelopes, such as that of EventBridge, have a type and a source too.
				judged.subject = strings.Replace(judged.subject, "CloudEvents", "envelope's", 1)
			}
			fs.addPromiseChange(whole.forKey(key).withPositions(old.At, now.At), judged, pair, old.Text, now.Text)
		}
	}
}

// saysTheSame reports whether two statements of a key differ at most in their spelling. Either may be empty.
func saysTheSame(pair Pair, old, now *catalog.Statement) bool {
	switch {
	case sameWords(old.Text, now.Text):
		return true
	case old.Key != now.Key:
		return false
	case old.Kind == catalog.FieldPathValue, old.Kind == catalog.FieldPathsValue:
		return slices.Equal(fieldsNamed(pair.Before, old), fieldsNamed(pair.After, now))
	case old.Key == "envelope.source":
		return samePattern(old.Text, now.Text)
	}
	return false
}

// fieldsNamed returns one spelling for each field that a statement names, in order.
func fieldsNamed(event *catalog.Event, statement *catalog.Statement) (names []string) {
	fields := event.FieldIndex()
	for _, path := range statement.Values() {
		names = append(names, cmp.Or(fields.Locate(path).Anchor(), path))
	}
	slices.Sort(names)
	return names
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
	fs.addValueChange(at, class, p.subject, was, is)
}

// addValueChange lists a stated value that comes, goes or changes.
func (fs *changeList) addValueChange(at location, class Class, subject, was, is string) (f *pendingChange) {
	switch {
	case was == "":
		f = fs.add(at, class, PromiseChanged, "%s is now stated: %s.", subject, abbreviate(is))
	case is == "":
		f = fs.add(at, class, PromiseChanged, "%s, which was %s, is no longer stated.", subject, abbreviate(was))
	default:
		f = fs.add(at, class, PromiseChanged, "%s changes from %s to %s.", subject, abbreviate(was), abbreviate(is))
	}
	f.setValues(was, is)
	return f
}
