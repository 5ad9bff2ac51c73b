package api

import (
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"eventbook/catalog"
)

var (
	promiseKeys  = keysIn(catalog.ContractKeys, catalog.AreaSummary, catalog.AreaPromises)
	envelopeKeys = keysIn(catalog.ContractKeys, catalog.AreaEnvelope)[0].Keys
	consumerKeys = keysIn(catalog.ConsumerKeys, catalog.AreaSummary, catalog.AreaPromises)
)

// Promises holds what a schema cannot say, under the keys of x-contract.
type Promises struct {
	Keys jsontext.Value `json:",embed"`
}

func promises(c *catalog.Contract) Promises { return Promises{keysJSON(promiseKeys, c)} }

func (Promises) describeKeys(c components, object *jsonschema.Schema) {
	describeKeys(c, object, promiseKeys)
}

// Envelope describes the metadata around the payload.
type Envelope struct {
	Keys jsontext.Value `json:",embed"`
}

func envelope(e catalog.Envelope) Envelope {
	return Envelope{keysJSON(envelopeKeys, &catalog.Contract{Envelope: e})}
}

func (Envelope) describeKeys(c components, object *jsonschema.Schema) {
	describeKeys(c, object, envelopeKeys)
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
	Service   string         `json:"service"`
	Operation string         `json:"operation,omitempty"`
	Keys      jsontext.Value `json:",embed"`
}

func consumer(p catalog.Party) Consumer {
	return Consumer{Service: p.Service.ID, Operation: p.Use.Operation, Keys: keysJSON(consumerKeys, &p.Use.Consumer)}
}

func (Consumer) describeKeys(c components, object *jsonschema.Schema) {
	describeKeys(c, object, consumerKeys)
}
