package api

import (
	"time"

	"eventbook/catalog"
)

// Promises holds what a schema cannot say, under the keys of x-contract.
type Promises struct {
	Meaning         string    `json:"meaning,omitempty"`
	PublishedWhen   string    `json:"publishedWhen,omitempty"`
	SystemOfRecord  string    `json:"systemOfRecord,omitempty"`
	Identity        Identity  `json:"identity,omitzero"`
	Subject         Subject   `json:"subject,omitzero"`
	EventTime       string    `json:"eventTime,omitempty"`
	Delivery        string    `json:"delivery,omitempty"`
	Ordering        Ordering  `json:"ordering,omitzero"`
	Retention       Retention `json:"retention,omitzero"`
	Replay          Replay    `json:"replay,omitzero"`
	Compatibility   string    `json:"compatibility,omitempty"`
	UnknownVersions string    `json:"unknownVersions,omitempty"`
}

// Identity says how a repeat is recognised.
type Identity struct {
	Fields []string `json:"fields,omitempty"`
	Scope  string   `json:"scope,omitempty"`
}

// Subject names the entity that an event is about.
type Subject struct {
	Field string `json:"field,omitempty"`
	Scope string `json:"scope,omitempty"`
}

// Ordering says within what key events keep their order.
type Ordering struct {
	Key  string `json:"key,omitempty"`
	Note string `json:"note,omitempty"`
}

// Retention says how long a channel keeps an event. Seconds is absent for forever.
type Retention struct {
	Period  string `json:"period,omitempty"`
	Seconds int64  `json:"seconds,omitzero"`
	From    string `json:"from,omitempty"`
	Cleanup string `json:"cleanup,omitempty"`
	Kind    string `json:"kind,omitempty"`
}

// Replay says what a replay delivers, and what it may cause.
type Replay struct {
	Versions    string `json:"versions,omitempty"`
	SideEffects string `json:"sideEffects,omitempty"`
}

func promises(c *catalog.Contract) Promises {
	return Promises{
		Meaning: c.Meaning.Get(), PublishedWhen: c.PublishedWhen.Get(), SystemOfRecord: c.SystemOfRecord.Get(),
		Identity:  Identity{c.Identity.Fields.Get(), c.Identity.Scope.Get()},
		Subject:   Subject{c.Subject.Field.Get(), c.Subject.Scope.Get()},
		EventTime: c.EventTime.Get(), Delivery: c.Delivery.Get(),
		Ordering:      Ordering{c.Ordering.Key.Get(), c.Ordering.Note.Get()},
		Retention:     retention(c.Retention),
		Replay:        Replay{c.Replay.Versions.Get(), c.Replay.SideEffects.Get()},
		Compatibility: c.Compatibility.Get(), UnknownVersions: c.UnknownVersions.Get(),
	}
}

func retention(r catalog.Retention) Retention {
	view := Retention{Cleanup: r.Cleanup.Get(), Kind: r.Kind.Get()}
	if r.Period != nil {
		view.Period, view.From = catalog.PeriodText(r.Period.Value), r.Period.From
		if r.Period.Value != catalog.Forever {
			view.Seconds = int64(r.Period.Value / time.Second)
		}
	}
	return view
}

// Envelope describes the metadata around the payload.
type Envelope struct {
	Format      string `json:"format,omitempty"`
	Mode        string `json:"mode,omitempty"`
	SpecVersion string `json:"specversion,omitempty"`
	Type        string `json:"type,omitempty"`
	Source      string `json:"source,omitempty"`
	DataSchema  string `json:"dataschema,omitempty"`
	IDFrom      string `json:"idFrom,omitempty"`
}

func envelope(e catalog.Envelope) Envelope {
	return Envelope{e.Format.Get(), e.Mode.Get(), e.SpecVersion.Get(), e.Type.Get(), e.Source.Get(), e.DataSchema.Get(), e.IDFrom.Get()}
}

// Deprecation announces the end of an event or a field.
type Deprecation struct {
	Since      catalog.Date `json:"since,omitempty"`
	Sunset     catalog.Date `json:"sunset,omitempty"`
	ReplacedBy string       `json:"replacedBy,omitempty"`
	Note       string       `json:"note,omitempty"`
}

func deprecation(d catalog.Deprecation) *Deprecation {
	if !d.Stated() {
		return nil
	}
	return &Deprecation{d.Since.Get(), d.Sunset.Get(), d.ReplacedBy.Get(), d.Note.Get()}
}

// Consumer is what one receiving operation says of its use of an event.
type Consumer struct {
	Service       string   `json:"service"`
	Operation     string   `json:"operation,omitempty"`
	Purpose       string   `json:"purpose,omitempty"`
	Versions      string   `json:"versions,omitempty"`
	Uses          []string `json:"uses"`
	Deduplication string   `json:"deduplication,omitempty"`
	Expiry        string   `json:"expiry,omitempty"`
	Exits         []string `json:"exits,omitempty"`
	Replay        string   `json:"replay,omitempty"`
	ConsumerGroup string   `json:"consumerGroup,omitempty"`
}

func consumer(p catalog.Party) Consumer {
	c := p.Use.Consumer
	return Consumer{
		Service: p.Service.ID, Operation: p.Use.Operation, Purpose: c.Purpose.Get(), Versions: c.Versions.Get(),
		Uses:          mapSlice(c.Uses, func(path catalog.Text) string { return path.Value }),
		Deduplication: c.Deduplication.Get(), Expiry: c.Expiry.Get(), Exits: c.Exits.Get(),
		Replay: c.Replay.Get(), ConsumerGroup: c.ConsumerGroup.Get(),
	}
}
