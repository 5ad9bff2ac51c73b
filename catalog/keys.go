package catalog

// ContractKeys lists the keys of x-contract on a service, a channel or a message.
//
// To add a key, add a field to Contract and an entry here. Never change the Name
// of an existing key or set Unpinned on it: pins are made from them.
var ContractKeys = newKeyTable([]Key[Contract]{
	{
		Name: "id", Kind: NameValue, Field: func(c *Contract) any { return &c.ID },
		Help: "The name in URLs. On info it names the service.",
		Area: AreaOwn, Unpinned: true,
	},
	{
		Name: "formerly", Kind: NamesValue, Field: func(c *Contract) any { return &c.Formerly },
		Help: "Earlier ids, which redirect.",
		Area: AreaOwn, Unpinned: true,
	},
	{
		Name: "owner", Kind: OwnerValue, Field: func(c *Contract) any { return &c.Owner },
		Help: "The id of a team in eventbook.yaml, or contact details.",
		Area: AreaOwn, Subject: "the owner", OnChange: ChangeIsSafe,
	},
	{
		Name: "domain", Kind: NameValue, Field: func(c *Contract) any { return &c.Domain },
		Help: "The business area.",
		Area: AreaOwn, Subject: "the domain", OnChange: ChangeIsSafe,
	},
	{
		Name: "version", Kind: VersionValue, Field: func(c *Contract) any { return &c.Version },
		Help: "The payload's version, in SemVer. The default is info.version.",
		Area: AreaOwn, OnChange: ChangeOfLifecycle,
	},
	{
		Name: "status", Kind: ChoiceValue, Field: func(c *Contract) any { return &c.Status },
		Help:    "The stage in its life.",
		Choices: choices(string(Draft), string(Active), string(Deprecated), string(Retired)),
		Area:    AreaOwn, OnChange: ChangeOfLifecycle,
	},
	{
		Name: "channel", Kind: NamesValue, Field: func(c *Contract) any { return &c.Channel },
		Help: "The topic or address on which it travels, or a list of them, where no AsyncAPI document gives one.",
		// The channel counts in a pin as any other channel of the event does.
		Area: AreaOwn, Unpinned: true,
	},
	{
		Name: "publisher", Kind: NamesValue, Field: func(c *Contract) any { return &c.Publisher },
		Help: "The service that sends it, or a list of them, where no AsyncAPI document says so.",
		Area: AreaOwn, Unpinned: true,
	},
	{
		Name: "subscribers", Kind: NamesValue, Field: func(c *Contract) any { return &c.Subscribers },
		Help: "The services that receive it and have no AsyncAPI document that says so.",
		Area: AreaOwn, Unpinned: true,
	},
	deprecationKey(func(c *Contract) *Deprecation { return &c.Deprecation }),
	{
		Name: "meaning", Field: func(c *Contract) any { return &c.Meaning },
		Help: "The fact that the publisher attests.",
		Area: AreaSummary, Subject: "the meaning of the event", OnChange: ChangeAltersMeaning,
	},
	{
		Name: "publishedWhen", Field: func(c *Contract) any { return &c.PublishedWhen },
		Help:  "The moment of publishing, such as after commit.",
		Label: "Published", Rank: 1, Missing: "when it is published", Prominent: true,
		Subject: "when the event is published", OnChange: ChangeAltersMeaning,
	},
	{
		Name: "systemOfRecord", Field: func(c *Contract) any { return &c.SystemOfRecord },
		Help: "The system that holds the truth.",
		Rank: 8, Subject: "the system of record", OnChange: ChangeRewords,
	},
	{
		Name: "identity", Shorthand: true,
		Help:  "How a repeat is recognised. A list is short for its fields.",
		Label: "Repeats", Rank: 3, Missing: "how to recognise a repeat",
		Keys: []Key[Contract]{{
			Name: "fields", Kind: FieldPathsValue, Field: func(c *Contract) any { return &c.Identity.Fields },
			Help: "The fields that together name one occurrence.",
			Lead: "Have the same", Role: "identity",
			Subject: "the identity by which a repeat is recognised", OnChange: ChangeAltersMeaning,
		}, {
			Name: "scope", Field: func(c *Contract) any { return &c.Identity.Scope },
			Help:    "Within what they are unique.",
			Subject: "the scope of the event's identity", OnChange: ChangeAltersMeaning,
		}},
	},
	{
		Name: "subject", Shorthand: true,
		Help: "The entity that the event is about. A text is short for its field.",
		Rank: 6,
		Keys: []Key[Contract]{{
			Name: "field", Kind: FieldPathValue, Field: func(c *Contract) any { return &c.Subject.Field },
			Help: "The field that holds the entity's id.",
			Role: "subject", Subject: "the field that names the subject", OnChange: ChangeRewords,
		}, {
			Name: "scope", Field: func(c *Contract) any { return &c.Subject.Scope },
			Help:    "Within what that id is unique.",
			Subject: "the scope of the subject", OnChange: ChangeRewords,
		}},
	},
	{
		Name: "eventTime", Kind: FieldPathValue, Field: func(c *Contract) any { return &c.EventTime },
		Help: "The field that says when it happened, as distinct from when it arrived.",
		Rank: 4, Missing: "event time", Role: "event time",
		Subject: "the field that holds the event time", OnChange: ChangeAltersMeaning,
	},
	{
		Name: "delivery", Kind: ChoiceValue, Field: func(c *Contract) any { return &c.Delivery },
		Help:    "How often one event may arrive.",
		Choices: choices("at-least-once", "at-most-once", "exactly-once"),
		Rank:    2, Missing: "delivery",
		Subject: "the delivery guarantee", OnChange: ChangeBreaksIfWeaker,
	},
	{
		Name: "ordering", Shorthand: true,
		Help: "Which events keep their order. A text is short for its key.",
		Rank: 5, Missing: "ordering",
		Keys: []Key[Contract]{{
			Name: "key", Kind: FieldPathValue, Field: func(c *Contract) any { return &c.Ordering.Key },
			Help: "The field within whose value order is kept.",
			Lead: "In order for each", Role: "ordering key", Subject: "the key within which order is kept",
		}, {
			Name: "note", Field: func(c *Contract) any { return &c.Ordering.Note },
			Help:    "What else a subscriber must know about order.",
			Subject: "the note on ordering", OnChange: ChangeRewords,
		}},
	},
	{
		Name: "retention", Shorthand: true,
		Help: "How long the channel keeps an event. A text is short for its period.",
		Rank: 7, Missing: "retention",
		Keys: []Key[Contract]{{
			Name: "period", Kind: PeriodValue, Field: func(c *Contract) any { return &c.Retention.Period },
			Help:    "A period such as 72h or 7 days, or forever.",
			Subject: "retention", OnChange: ChangeBreaksIfWeaker,
		}, {
			Name: "cleanup", Kind: ChoicesValue, Field: func(c *Contract) any { return &c.Retention.Cleanup },
			Help:    "How old events go: delete, compact, or both.",
			Choices: choices("delete", "compact", "compact,delete"),
			Subject: "the cleanup policy",
		}, {
			Name: "kind", Kind: ChoiceValue, Field: func(c *Contract) any { return &c.Retention.Kind },
			Help:    "What the events are kept for.",
			Choices: choices("transactional", "telemetry", "state", "audit", "history"),
			Subject: "the kind of retention", OnChange: ChangeIsSafe,
		}},
	},
	{
		Name: "replay",
		Help: "What a replay delivers, and what it may cause.",
		Rank: 9, Missing: "replay",
		Keys: []Key[Contract]{{
			Name: "versions", Kind: RangeValue, Field: func(c *Contract) any { return &c.Replay.Versions },
			Help: "The range of versions that a replay can hold, such as >=1.0.0.",
			Lead: "Versions", Subject: "the range of versions that can be replayed", OnChange: ChangeBreaksIfWeaker,
		}, {
			Name: "sideEffects", Field: func(c *Contract) any { return &c.Replay.SideEffects },
			Help:    "What a subscriber may and must not do again.",
			Subject: "what a replay may cause", OnChange: ChangeRewords,
		}},
	},
	{
		Name: "compatibility", Kind: ChoiceValue, Field: func(c *Contract) any { return &c.Compatibility },
		Help: "Backward: a new reader reads old events. Forward: an old reader reads new ones. Full: both.",
		Choices: []Choice{
			{"backward", "A reader of this version also reads the previous one."},
			{"backward-transitive", "A reader of this version also reads every earlier one."},
			{"forward", "A reader of this version also reads the next one."},
			{"forward-transitive", "A reader of this version also reads every later one."},
			{"full", "A reader of this version also reads the previous one and the next one."},
			{"full-transitive", "A reader of this version also reads every earlier one and every later one."},
			{"none", "A new version may break any reader."},
		},
		Rank: 10, Missing: "compatibility",
		Subject: "the declared compatibility", OnChange: ChangeBreaksIfWeaker,
	},
	{
		Name: "unknownVersions", Field: func(c *Contract) any { return &c.UnknownVersions },
		Help: "What a subscriber does with a version that it does not know.",
		Rank: 11, Subject: "the handling of unknown versions", OnChange: ChangeRewords,
	},
	{
		Name: "registrySubject", Kind: NameValue, Field: func(c *Contract) any { return &c.RegistrySubject },
		Help: "The subject under which a schema registry keeps the payload, if it does not follow from the topic.",
		Area: AreaOwn, Unpinned: true,
	},
	{
		Name: "envelope", Shorthand: true,
		Help: "The metadata around the payload. A text is short for its format.",
		Area: AreaEnvelope,
		Keys: []Key[Contract]{{
			Name: "format", Kind: NameValue, Field: func(c *Contract) any { return &c.Envelope.Format },
			Help:    "The standard that it follows.",
			Choices: choices(CloudEvents), Subject: "the envelope's format",
		}, {
			Name: "mode", Kind: ChoiceValue, Field: func(c *Contract) any { return &c.Envelope.Mode },
			Help:    "Structured wraps the data in one JSON object. Binary puts the attributes in headers.",
			Choices: choices(Structured, Binary), Subject: "the envelope's mode",
		}, {
			Name: "specversion", Kind: VersionValue, Field: func(c *Contract) any { return &c.Envelope.SpecVersion },
			Help: `The version of CloudEvents, which is "1.0".`, Subject: "the CloudEvents version",
		}, {
			Name: "type", Kind: NameValue, Field: func(c *Contract) any { return &c.Envelope.Type },
			Help: "The CloudEvents type.", Subject: "the CloudEvents type",
		}, {
			Name: "source", Kind: NameValue, Field: func(c *Contract) any { return &c.Envelope.Source },
			Help: "The CloudEvents source. A part in braces varies.", Subject: "the CloudEvents source",
		}, {
			Name: "dataschema", Kind: NameValue, Field: func(c *Contract) any { return &c.Envelope.DataSchema },
			Help: "The URI of the payload's schema.", Subject: "the dataschema", OnChange: ChangeIsSafe,
		}, {
			Name: "idFrom", Kind: FieldPathValue, Field: func(c *Contract) any { return &c.Envelope.IDFrom },
			Help: "The field whose value is the envelope's id.", Subject: "the origin of the envelope's id", OnChange: ChangeRewords,
		}},
	},
	waiveKey(func(c *Contract) any { return &c.Waivers }),
})

// FieldContractKeys lists the keys of x-contract on a field.
var FieldContractKeys = newKeyTable([]Key[FieldContract]{
	{
		Name: "values", Kind: MeaningsValue, Field: func(f *FieldContract) any { return &f.Values },
		Help: "What each value means.",
	},
	{
		Name: "personalData", Kind: BoolValue, Field: func(f *FieldContract) any { return &f.PersonalData },
		Help: "Whether it identifies or describes a person.",
	},
	deprecationKey(func(f *FieldContract) *Deprecation { return &f.Deprecation }),
	waiveKey(func(f *FieldContract) any { return &f.Waivers }),
})

// ConsumerKeys lists the keys of x-contract on a receiving operation.
var ConsumerKeys = newKeyTable([]Key[Consumer]{
	{
		Name: "purpose", Field: func(c *Consumer) any { return &c.Purpose },
		Help: "Why it subscribes.", Area: AreaSummary,
	},
	{
		Name: "versions", Kind: RangeValue, Field: func(c *Consumer) any { return &c.Versions },
		Help: "The range of versions that it reads, such as ^2.1.",
	},
	{
		Name: "uses", Kind: FieldPathsValue, Field: func(c *Consumer) any { return &c.Uses },
		Help: "The paths of the fields that it reads, such as lines[].sku.",
	},
	{
		Name: "deduplication", Field: func(c *Consumer) any { return &c.Deduplication },
		Help: "How it handles a repeat.",
	},
	{
		Name: "expiry", Field: func(c *Consumer) any { return &c.Expiry },
		Help: "When an event is too old to act on.",
	},
	{
		Name: "exits", Kind: PhrasesValue, Field: func(c *Consumer) any { return &c.Exits },
		Help: "The ways in which its handling can end.",
	},
	{
		Name: "replay", Field: func(c *Consumer) any { return &c.Replay },
		Help: "What it does during a replay.",
	},
	{
		Name: "consumerGroup", Kind: NameValue, Field: func(c *Consumer) any { return &c.ConsumerGroup },
		Help: "The group under which it reads.",
	},
	waiveKey(func(c *Consumer) any { return &c.Waivers }),
})

// deprecationKey returns the group that events and fields share.
func deprecationKey[Block any](of func(*Block) *Deprecation) Key[Block] {
	return Key[Block]{
		Name: "deprecation", Help: "When it goes away, and what replaces it.", Area: AreaOwn,
		Keys: []Key[Block]{{
			Name: "since", Kind: DateValue, Field: func(b *Block) any { return &of(b).Since },
			Help: "The day from which it is deprecated, as 2027-01-31.", OnChange: ChangeOfLifecycle,
		}, {
			Name: "sunset", Kind: DateValue, Field: func(b *Block) any { return &of(b).Sunset },
			Written: func(b *Block) *bool { return &of(b).SunsetWritten },
			Help:    "Its last day, as 2027-06-30.", OnChange: ChangeOfLifecycle,
		}, {
			Name: "replacedBy", Kind: NameValue, Field: func(b *Block) any { return &of(b).ReplacedBy },
			Help: "The event, as service/event, or the field that takes its place.", OnChange: ChangeOfLifecycle,
		}, {
			Name: "note", Field: func(b *Block) any { return &of(b).Note },
			Help: "How to move on.", OnChange: ChangeOfLifecycle,
		}},
	}
}

func waiveKey[Block any](field func(*Block) any) Key[Block] {
	return Key[Block]{
		Name: "waive", Kind: WaiversValue, Field: field,
		Help: "Sets findings aside where it stands: one waiver, or a list.",
		Area: AreaOwn, Unpinned: true,
	}
}
