package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
)

// Of returns the changes of a pair, without subscribers and without a review.
func Of(pair Pair) []Change { return new(judge).pair(pair).changes() }

func (j *judge) pair(pair Pair) (fs findings) {
	old, now, event := pair.Before, pair.After, pair.Event()
	whole := place{part: Contract, was: cmp.Or(old, now).Message.At, at: event.Message.At}
	switch {
	case old == nil && len(now.Versions) > 1:
		fs.add(whole, Safe, EventAdded, "version %s of %s is added.", now.Version(), now.Name())
	case old == nil:
		fs.add(whole, Safe, EventAdded, "the event %s is added.", now.Name())
	case now == nil && len(old.Versions) > 1:
		fs.add(whole, Breaking, EventRemoved, "version %s of %s is removed.", old.Version(), old.Name())
	case now == nil:
		fs.add(whole, Breaking, EventRemoved, "the event %s is removed.", old.Name())
	case pair.withdrawn():
		whole.at = whole.was
		fs.add(whole, Breaking, EventRemoved, "the event %s is no longer published.", old.Name())
		event = old
	case pair.Renamed() && published(now) && !published(old) && len(old.Subscribers) > 0:
		// What stood here before was a subscriber's copy, which promised nothing.
		fs.add(whole, Safe, EventAdded, "the event %s is now published, by %s.", now.Name(), now.Service.Title)
	default:
		fs = j.edits(whole, pair)
	}
	for _, f := range fs {
		f.Event, f.Version = event.ID, event.Version()
	}
	return fs
}

// withdrawn reports that only a definition or a subscriber's copy is left of a published event.
func (p Pair) withdrawn() bool { return p.After != nil && published(p.Before) && !published(p.After) }

func (j *judge) edits(whole place, pair Pair) (fs findings) {
	old, now := pair.Before, pair.After
	inPayload, inHeaders := whole, whole
	inPayload.part, inHeaders.part = Payload, Headers
	payload := j.schemas(inPayload, side{old.Message.Payload, old.FieldKeys}, side{now.Message.Payload, now.FieldKeys})
	j.mode(payload, inPayload, pair)
	payload.namespace(inPayload, old.Message.Payload, now.Message.Payload)
	headers := j.schemas(inHeaders, side{Schema: old.Message.Headers}, side{Schema: now.Message.Headers})
	fs.identity(whole, pair)
	fs.addresses(whole, old, now)
	fs = slices.Concat(fs, payload.findings, headers.findings)
	fs.versionFields(old.Version(), now.Version())
	fs.lifecycle(whole, old, now, j.today)
	fs.promises(whole, pair)
	fs.dataSchema(whole, old, now)
	fs.documentation(whole, old, now)
	return fs
}

// namespace notes an Avro record that keeps its name in another namespace. The
// format's own rules allow that, so no verdict shows it.
func (fs *findings) namespace(at place, old, now catalog.Schema) {
	was, wasAvro := old.(*avro.Schema)
	is, isAvro := now.(*avro.Schema)
	if wasAvro && isAvro && was.FullName() != is.FullName() && was.Root().Name == is.Root().Name {
		fs.add(at.stated(was.Position(), is.Position()), Breaking, SchemaChanged,
			"the record %s is now %s. The bytes are the same, but generated classes and registry subjects are found by the full name.",
			was.FullName(), is.FullName()).texts(was.FullName(), is.FullName())
	}
}

// key returns the place of a key of the contract.
func (p place) key(key string) place {
	p.old, p.now = key, key
	return p
}

func (fs *findings) identity(whole place, pair Pair) {
	old, now := pair.Before, pair.After
	switch {
	case old.Name() != now.Name() && !old.Message.Unnamed && !pair.Beside:
		fs.add(whole.key("name"), Breaking, EventRenamed, "the event %s is renamed to %s.", old.Name(), now.Name()).texts(old.Name(), now.Name())
	case pair.Renamed():
		fs.add(whole.key("id"), Safe, EventMoved, "the event's page moves from %s to %s.", old.ID, now.ID).texts(old.ID, now.ID)
	}
	at := whole.key("version").stated(old.Contract.Version.Where(), now.Contract.Version.Where())
	switch was, is := old.Version(), now.Version(); {
	case pair.Beside:
		fs.add(at, Safe, VersionChanged, "version %s is published beside %s.", is, cmp.Or(was, "the one before")).texts(was, is)
	case was != is:
		fs.add(at, Safe, VersionChanged, "the version changes from %s to %s.", cmp.Or(was, "none"), cmp.Or(is, "none")).texts(was, is)
	}
}

// versionFields drops the change of a constant that only repeats the event's version.
func (fs *findings) versionFields(was, is string) {
	*fs = slices.DeleteFunc(*fs, func(f *finding) bool {
		return (f.Kind == ValuesAdded || f.Kind == DefaultChanged) && was != "" && is != "" &&
			catalog.JSON(f.Before).Plain() == was && catalog.JSON(f.After).Plain() == is
	})
}

// lifecycle compares statuses. To go back to a draft would excuse every later break.
func (fs *findings) lifecycle(whole place, old, now *catalog.Event, today catalog.Date) {
	was, is := cmp.Or(old.Contract.Status.Get(), catalog.Active), cmp.Or(now.Contract.Status.Get(), catalog.Active)
	at := whole.key("status").stated(old.Contract.Status.Where(), now.Contract.Status.Where())
	ended := func(status catalog.Status) bool { return status == catalog.Deprecated || status == catalog.Retired }
	switch {
	case was == is:
	case is == catalog.Retired:
		fs.add(at, Breaking, StatusChanged, "the event is retired.").texts(string(was), string(is))
		return
	case is == catalog.Draft && old.Version() == now.Version() || is == catalog.Draft && len(now.Versions) == 1:
		fs.add(at, Breaking, StatusChanged, "the event goes back to being a draft, which withdraws its promises.").texts(string(was), string(is))
	case was == catalog.Draft || was == catalog.Retired || is == catalog.Draft:
		fs.add(at, Safe, StatusChanged, "the status changes from %s to %s.", was, is).texts(string(was), string(is))
	}
	fs.deprecation(at.key("deprecation"), ending{old.Contract.Deprecation, ended(was)}, ending{now.Contract.Deprecation, ended(is)}, today)
}

// dataSchema notes a schema URI that stands for two payloads which cannot be read alike.
func (fs *findings) dataSchema(whole place, old, now *catalog.Event) {
	was, is := old.Contract.Envelope.DataSchema, now.Contract.Envelope.DataSchema
	broken := func(f *finding) bool {
		return f.Part == Payload && f.Class == Breaking && f.Kind.ofShape() && (!old.Message.Wrapped() || catalog.Within(f.Path, catalog.DataField))
	}
	if was != nil && is != nil && was.Value == is.Value && slices.ContainsFunc(*fs, broken) {
		fs.add(whole.key("envelope.dataschema").stated(was.At, is.At), Meaning, DataSchemaKept,
			"the dataschema %s is kept across an incompatible change, so a reader cannot tell the two payloads apart.", is.Value)
	}
}

func (fs *findings) documentation(whole place, old, now *catalog.Event) {
	fs.reworded(whole.key("title"), "title", old.Message.Title, now.Message.Title)
	fs.reworded(whole.key("summary"), "summary", old.Message.Summary, now.Message.Summary)
	fs.reworded(whole.key("description"), "description", old.Message.Description, now.Message.Description)
	switch was, is := examplesOf(old), examplesOf(now); {
	case len(is) > len(was):
		fs.add(whole.key("examples"), Safe, ExamplesChanged, "the event gains %s.", catalog.Count(len(is)-len(was), "example"))
	case len(is) < len(was):
		fs.add(whole.key("examples"), Safe, ExamplesChanged, "the event loses %s.", catalog.Count(len(was)-len(is), "example"))
	case !slices.Equal(was, is):
		fs.add(whole.key("examples"), Safe, ExamplesChanged, "the examples are edited.")
	}
	switch at := whole.key("manual"); {
	case old.Manual == nil && now.Manual != nil:
		fs.add(at.stated(at.was, now.Manual.At), Safe, ManualChanged, "the event now has a manual.")
	case old.Manual != nil && now.Manual == nil:
		fs.add(at.stated(old.Manual.At, at.at), Safe, ManualChanged, "the manual is removed.")
	case old.Manual != nil && old.Manual.Digest != now.Manual.Digest:
		fs.add(at.stated(old.Manual.At, now.Manual.At), Safe, ManualChanged, "the manual is edited.")
	}
}

func examplesOf(event *catalog.Event) (texts []string) {
	for _, e := range event.Examples {
		texts = append(texts, strings.Join([]string{e.Name, e.Summary, string(e.Payload), string(e.Headers)}, "\x00"))
	}
	slices.Sort(texts)
	return texts
}
