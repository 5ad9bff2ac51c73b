package change_test

import (
	"fmt"
	"testing"
)

const invoiceSchema = `{"$schema": "http://json-schema.org/draft-07/schema#", "title": "InvoiceIssued", "type": "object", "properties": {%s}}` + "\n"

func TestAnEventThatBecomesACopyIsNotRemoved(t *testing.T) {
	const first, second = `"id": {"type": "string"}, "sum": {"type": "integer"}`, `"id": {"type": "string"}, "sum": {"type": "integer"}, "note": {"type": "string"}`
	released := "-- finance/invoice/v1.0.0/invoice.schema.json --\n" + fmt.Sprintf(invoiceSchema, first)
	working := "-- finance/invoice/invoice.schema.json --\n" + fmt.Sprintf(invoiceSchema, second)
	snapshot := "-- finance/invoice/v1.1.0/invoice.schema.json --\n" + fmt.Sprintf(invoiceSchema, second)
	report := compare(t, released+working, released+working+snapshot)
	expect(t, changesOf(report), "safe event-moved id; safe version-changed version; safe version-changed version; safe field-added note")
}

func TestAnEventThatBecomesASharedTypeIsStillCompared(t *testing.T) {
	invoice := func(sum string) string {
		return "-- invoice.schema.json --\n" + fmt.Sprintf(invoiceSchema, `"sum": {"type": "`+sum+`"}`)
	}
	const holder = "-- paid.schema.json --\n" + `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": {"invoice": {"$ref": "invoice.schema.json"}}}`
	report := compare(t, invoice("integer"), invoice("string")+holder)
	expect(t, changesOf(report), "safe event-added; safe event-moved id; breaking type-changed sum")
}

func TestAnEventsFirstPublisherIsListed(t *testing.T) {
	const page = "-- events/Paid/index.md --\n---\nid: Paid\nname: Paid\nversion: 1.0.0\n---\n"
	const service = "-- services/Till/index.md --\n---\nid: Till\nname: Till\nversion: 1.0.0\n%s---\n"
	report := compare(t, page+fmt.Sprintf(service, ""), page+fmt.Sprintf(service, "sends: [{id: Paid}]\n"))
	expect(t, changesOf(report), "safe event-moved id; safe promise-changed publisher; safe unclassified sends")
}
