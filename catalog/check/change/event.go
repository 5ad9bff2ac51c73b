package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/jsonschema"
)

// OfPair returns the changes of a pair, without subscribers and without a review.
func OfPair(pair Pair) []Change {
	j := &comparer{declaredDetail: jsonschema.WithReasons}
	return j.comparePair(pair).export()
}

func (j *comparer) comparePair(pair Pair) (fs changeList) {
	old, now, event := pair.Before, pair.After, pair.Event()
	whole := location{part: Contract, oldPos: cmp.Or(old, now).Message.At, newPos: event.Message.At}
	whole.sendersSide = receiverOwns(cmp.Or(old, now))
	switch {
	case old == nil && len(now.Versions) > 1:
		fs.add(whole, Safe, EventAdded, "version %s of %s is added.", now.Version(), now.Name())
	case old == nil:
		fs.add(whole, Safe, EventAdded, "the event %s is added.", now.Name())
	case now == nil && pair.OtherSender:
		fs.add(whole.forKey("publisher"), Safe, PromiseChanged, "%s no longer sends %s, and another service still does.", old.Service.Title, old.Name())
	case now == nil && len(old.Versions) > 1:
		fs.add(whole, Breaking, EventRemoved, "version %s of %s is removed.", old.Version(), old.Name())
	case now == nil:
		fs.add(whole, Breaking, EventRemoved, "the event %s is removed.", old.Name())
	case pair.Superseded:
		fs.add(whole.forKey("version"), Safe, VersionChanged, "version %s stays in the catalog, and a later one is sent in its place.", old.Version())
	case pair.withdrawn():
		whole.newPos = whole.oldPos
		fs.add(whole, Breaking, EventRemoved, "%s", withdrawal(old))
		event = old
	case pair.reversed():
		fs.add(whole, Breaking, EventRemoved, "%s now sends the message %s, and no longer receives it.", now.Service.Title, old.Name())
	case pair.Renamed() && isPublished(now) && !isPublished(old) && len(old.Subscribers) > 0 && !whole.sendersSide:
		// What stood here before was a subscriber's copy, which promised nothing.
		fs.add(whole, Safe, EventAdded, "the event %s is now published, by %s.", now.Name(), now.Service.Title)
	default:
		fs = j.compareEvents(whole, pair.provided())
		fs = append(fs, j.compareSendersCopy(whole, pair)...)
	}
	for _, f := range fs {
		f.Event, f.Version = event.ID, event.Version()
	}
	return fs
}

// withdrawn reports that only a definition or a subscriber's copy is left of a published event.
func (p Pair) withdrawn() bool {
	if p.After != nil && p.Before != nil && receiverOwns(p.Before) && len(p.Before.Subscribers) > 0 {
		return len(p.After.Subscribers) == 0
	}
	if p.After != nil && p.Before != nil && p.Before.Message.FileFormat.Kind == catalog.BareDefinition {
		// A bare schema stands for its event whether or not a publisher is named.
		return p.After.IsSubscribersCopy()
	}
	return p.After != nil && isPublished(p.Before) && !isPublished(p.After)
}

// reversed reports that the one service which described a message as received now sends it instead.
func (p Pair) reversed() bool {
	own := func(party catalog.Party) bool { return party.Service.ID == p.Before.Service.ID }
	return !isPublished(p.Before) && slices.ContainsFunc(p.Before.Subscribers, own) &&
		slices.ContainsFunc(p.After.Publishers, own) && !slices.ContainsFunc(p.After.Subscribers, own)
}

// onlyRelabelled reports that a bare schema stays in its file, so that a new name is only what the
// catalog now calls it: after its first title, or after a message that carries it.
func (p Pair) onlyRelabelled() bool {
	old, now := p.Before.Message, p.After.Message
	if old.Guess == nil || now.Payload == nil || old.Payload.Position().File != now.Payload.Position().File {
		return false
	}
	return now.Guess == nil || nodeOf(old.Payload).Get("title") == nil && nodeOf(now.Payload).Get("title") != nil
}

func withdrawal(event *catalog.Event) string {
	if receiverOwns(event) && len(event.Subscribers) > 0 {
		return "the message " + event.Name() + " is no longer received."
	}
	return "the event " + event.Name() + " is no longer published."
}

func (j *comparer) compareEvents(whole location, pair Pair) (fs changeList) {
	old, now := pair.Before, pair.After
	inPayload, inHeaders := whole, whole
	inPayload.part, inHeaders.part = Payload, Headers
	payload := j.compareSchemas(inPayload, schemaSide{old.Message.Payload, old.FieldKeys}, schemaSide{now.Message.Payload, now.FieldKeys})
	j.checkCompatibilityMode(payload, inPayload, pair)
	payload.compareNamespace(inPayload, old.Message.Payload, now.Message.Payload)
	headers := j.compareSchemas(inHeaders, schemaSide{Schema: old.Message.Headers}, schemaSide{Schema: now.Message.Headers})
	payload.addUnclassifiedKeywords(inPayload, old.Message.Payload, now.Message.Payload)
	headers.addUnclassifiedKeywords(inHeaders, old.Message.Headers, now.Message.Headers)
	fs.compareIdentity(whole, pair)
	fs = slices.Concat(fs, j.compareConnection(whole, pair), payload.changeList, headers.changeList)
	fs.dropVersionConstants(old.Version(), now.Version())
	fs.compareLifecycle(whole, old, now, j.today)
	fs.comparePromises(whole, pair)
	fs.checkDataSchema(whole, old, now)
	fs.compareDocumentation(whole, old, now)
	fs.dropRestated()
	return fs
}

// dropRestated drops the unclassified changes of a schema that the event's own
// changes have told already, such as the title or the examples of a bare schema.
func (fs *changeList) dropRestated() {
	told, examples := map[[2]string]bool{}, false
	for _, f := range *fs {
		if f.Kind != Unclassified {
			told[[2]string{f.Before, f.After}], examples = true, examples || f.Kind == ExamplesChanged
		}
	}
	*fs = slices.DeleteFunc(*fs, func(f *pendingChange) bool {
		restated := told[[2]string{f.Before, f.After}] || examples && f.Path == "" && slices.Contains(exampleKeys, f.keyword)
		return f.Kind == Unclassified && f.Class != Breaking && restated
	})
}

// forKey returns the location of a key of the contract.
func (p location) forKey(key string) location {
	p.oldPath, p.newPath = key, key
	return p
}

func (fs *changeList) compareIdentity(whole location, pair Pair) {
	old, now := pair.Before, pair.After
	switch {
	case old.Name() != now.Name() && !old.Message.Unnamed && !pair.Beside && !pair.onlyRelabelled():
		fs.add(whole.forKey("name"), Breaking, EventRenamed, "the event %s is renamed to %s.", old.Name(), now.Name()).setValues(old.Name(), now.Name())
	case pair.NowShared:
		fs.add(whole.forKey("id"), Safe, EventMoved, "the schema %s is now shown as a shared type, and no longer as an event.", old.Name())
	case pair.Renamed():
		fs.add(whole.forKey("id"), Safe, EventMoved, "the event's page moves from %s to %s.", old.ID, now.ID).setValues(old.ID, now.ID)
	}
	if isPublished(now) && !isPublished(old) {
		fs.add(whole.forKey("publisher"), Safe, PromiseChanged, "the event is now published, by %s.", now.Publishers[0].Service.Title)
	}
	at := whole.forKey("version").withPositions(old.Contract.Version.Position(), now.Contract.Version.Position())
	switch was, is := old.Version(), now.Version(); {
	case pair.Beside:
		fs.add(at, Safe, VersionChanged, "version %s is published beside %s.", is, cmp.Or(was, "the one before")).setValues(was, is)
	case was != is:
		fs.add(at, Safe, VersionChanged, "the version changes from %s to %s.", cmp.Or(was, "none"), cmp.Or(is, "none")).setValues(was, is)
	}
}

// dropVersionConstants drops the change of a constant that only repeats the event's version.
func (fs *changeList) dropVersionConstants(was, is string) {
	*fs = slices.DeleteFunc(*fs, func(f *pendingChange) bool {
		return (f.Kind == ValuesAdded || f.Kind == DefaultChanged) && was != "" && is != "" &&
			catalog.JSON(f.Before).Plain() == was && catalog.JSON(f.After).Plain() == is
	})
}

// compareLifecycle compares statuses. To go back to a draft would excuse every later break.
func (fs *changeList) compareLifecycle(whole location, old, now *catalog.Event, today catalog.Date) {
	was, is := cmp.Or(old.Contract.Status.Get(), catalog.Active), cmp.Or(now.Contract.Status.Get(), catalog.Active)
	at := whole.forKey("status").withPositions(old.Contract.Status.Position(), now.Contract.Status.Position())
	ended := func(status catalog.Status) bool { return status == catalog.Deprecated || status == catalog.Retired }
	switch {
	case was == is:
	case is == catalog.Retired:
		fs.add(at, Breaking, StatusChanged, "the event is retired.").setValues(string(was), string(is))
		return
	case is == catalog.Draft && old.Version() == now.Version() || is == catalog.Draft && len(now.Versions) == 1:
		fs.add(at, Breaking, StatusChanged, "the event goes back to being a draft, which withdraws its promises.").setValues(string(was), string(is))
	case was == catalog.Draft || was == catalog.Retired || is == catalog.Draft:
		fs.add(at, Safe, StatusChanged, "the status changes from %s to %s.", was, is).setValues(string(was), string(is))
	}
	fs.compareDeprecation(at.forKey("deprecation"), deprecationState{old.Contract.Deprecation, ended(was)}, deprecationState{now.Contract.Deprecation, ended(is)}, today)
}

// checkDataSchema notes a schema URI that stands for two payloads which cannot be read alike.
func (fs *changeList) checkDataSchema(whole location, old, now *catalog.Event) {
	was, is := old.Contract.Envelope.DataSchema, now.Contract.Envelope.DataSchema
	broken := func(f *pendingChange) bool {
		return f.Part == Payload && f.Class == Breaking && f.Kind.affectsShape() && (!old.Message.IsWholeCloudEvent() || catalog.PathWithin(f.Path, catalog.DataField))
	}
	if was != nil && is != nil && was.Value == is.Value && slices.ContainsFunc(*fs, broken) {
		fs.add(whole.forKey("envelope.dataschema").withPositions(was.At, is.At), Meaning, DataSchemaKept,
			"the dataschema %s is kept across an incompatible change, so a reader cannot tell the two payloads apart.", is.Value)
	}
}

func (fs *changeList) compareDocumentation(whole location, old, now *catalog.Event) {
	fs.compareProse(whole.forKey("title"), "title", old.Message.Title, now.Message.Title)
	fs.compareProse(whole.forKey("summary"), "summary", old.Message.Summary, now.Message.Summary)
	fs.compareProse(whole.forKey("description"), "description", old.Message.Description, now.Message.Description)
	switch was, is := examplesOf(old), examplesOf(now); {
	case len(is) > len(was):
		fs.add(whole.forKey("examples"), Safe, ExamplesChanged, "the event gains %s.", catalog.Count(len(is)-len(was), "example"))
	case len(is) < len(was):
		fs.add(whole.forKey("examples"), Safe, ExamplesChanged, "the event loses %s.", catalog.Count(len(was)-len(is), "example"))
	case !slices.Equal(was, is):
		fs.add(whole.forKey("examples"), Safe, ExamplesChanged, "the examples are edited.")
	}
	switch at := whole.forKey("manual"); {
	case old.Manual == nil && now.Manual != nil:
		fs.add(at.withPositions(at.oldPos, now.Manual.At), Safe, ManualChanged, "the event now has a manual.")
	case old.Manual != nil && now.Manual == nil:
		fs.add(at.withPositions(old.Manual.At, at.newPos), Safe, ManualChanged, "the manual is removed.")
	case old.Manual != nil && old.Manual.Digest != now.Manual.Digest:
		fs.add(at.withPositions(old.Manual.At, now.Manual.At), Safe, ManualChanged, "the manual is edited.")
	}
}

func examplesOf(event *catalog.Event) (texts []string) {
	for _, e := range event.Examples {
		texts = append(texts, strings.Join([]string{e.Name, e.Summary, string(e.Payload), string(e.Headers)}, "\x00"))
	}
	slices.Sort(texts)
	return texts
}
