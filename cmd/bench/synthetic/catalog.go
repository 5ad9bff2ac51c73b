// Package synthetic writes seeded catalogs of any size, for benchmarks and tests.
//
// By default each service is an AsyncAPI 3 document with a manual. It publishes events
// with about two dozen described fields and an example, a quarter of them in
// Avro files, and subscribes to events of other services by reference. The other
// formats have the same events, with as much of the rest as each can state.
package synthetic

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing/fstest"

	"eventbook/catalog"
)

// subscriptions is the number of events that each service receives.
const subscriptions = 5

// SharedHeaders is the schema file that every event of an AsyncAPI catalog refers to.
const SharedHeaders = "shared/headers.yaml"

// Shape says how a catalog is laid out.
type Shape struct {
	Events, PerService int
	Seed               uint64
	// Format defaults to AsyncAPI.
	Format Format
}

// Catalog returns the files of a catalog with ten events to a service.
func Catalog(events int, seed uint64) fstest.MapFS {
	return Shape{Events: events, PerService: 10, Seed: seed}.Files()
}

type service struct {
	domain, name string
	events       []string
}

func (s service) folder() string { return s.domain + "/" + s.name }

type writer struct {
	*prose
	files fstest.MapFS
	// summaries has one for each event, except in AsyncAPI.
	summaries *[]summary
}

// summary is the first sentence about an event, which a commit can reword.
type summary struct{ file, text string }

// Files returns the files of a catalog of this shape.
func (s Shape) Files() fstest.MapFS { return s.write().files }

func (s Shape) write() writer {
	format := cmp.Or(s.Format, AsyncAPI)
	w := writer{prose: newProse(rand.New(rand.NewPCG(s.Seed, 0))), files: fstest.MapFS{}, summaries: new([]summary)}
	names := w.eventNames(s.Events)
	var services []service
	for first := 0; first < len(names); first += s.PerService {
		services = append(services, service{
			domain: domains[len(services)%len(domains)],
			name:   fmt.Sprintf("%s-desk-%d", w.pick(things), len(services)),
			events: names[first:min(first+s.PerService, len(names))],
		})
	}
	for _, each := range services {
		w.writeService(format, each, services)
	}
	if format != AsyncAPI {
		return w
	}
	w.save(SharedHeaders, "type: object\nproperties:\n  tenant:\n    type: string\n    description: The company that the event belongs to.\n"+
		"  trace:\n    type: string\n    description: Ties the event to the request that caused it.\n")
	return w
}

func (w writer) save(name, content string) { w.files[name] = &fstest.MapFile{Data: []byte(content)} }

func (w writer) document(s service, all []service) string {
	var channels, operations, messages strings.Builder
	used := map[string]bool{}
	use := func(action string, publisher service, event, file string) {
		if used[event] {
			return
		}
		used[event] = true
		fmt.Fprintf(&channels, "  %s:\n    address: %s.%s.%s\n    messages:\n      %[1]s:\n        $ref: '%[5]s#/components/messages/%[1]s'\n",
			event, publisher.domain, publisher.name, catalog.Slug(event), file)
		fmt.Fprintf(&operations, "  %s%s:\n    action: %[1]s\n    channel:\n      $ref: '#/channels/%[2]s'\n", action, event)
	}
	for _, event := range s.events {
		use("send", s, event, "")
		messages.WriteString(w.message(s, event))
	}
	for range subscriptions {
		other := all[w.rng.IntN(len(all))]
		use("receive", other, w.pick(other.events), "../../"+other.folder()+"/asyncapi.yaml")
	}
	return fmt.Sprintf("asyncapi: 3.0.0\ninfo:\n  title: %s\n  version: 1.0.0\n  description: %s\n"+
		"  contact:\n    name: %[3]s team\n    email: %[3]s@example.com\n  x-contract:\n    domain: %[3]s\n"+
		"servers:\n  live:\n    host: broker.example.com:9093\n    protocol: kafka\n"+
		"channels:\n%soperations:\n%scomponents:\n  messages:\n%s",
		s.name, w.sentences(2), s.domain, &channels, &operations, &messages)
}

func (w writer) message(s service, event string) string {
	fields := w.payloadFields()
	payload := jsonSchema(fields, "        ")
	if w.rng.IntN(4) == 0 {
		w.save(s.folder()+"/"+event+".avsc", avroRecord(event, fields, "")+"\n")
		payload = "        schemaFormat: application/vnd.apache.avro;version=1.9.0\n        schema:\n          $ref: " + event + ".avsc\n"
	}
	return fmt.Sprintf("    %s:\n      name: %[1]s\n      summary: %s\n      description: %s\n      headers:\n        $ref: ../../%s\n"+
		"      payload:\n%s      examples:\n        - name: usual\n          payload:\n%s",
		event, w.sentences(1), w.sentences(3), SharedHeaders, payload, example(fields, "            "))
}

func (w writer) manual(s service) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s\n", s.name)
	for _, topic := range catalog.ManualSections() {
		fmt.Fprintf(&text, "\n## %s\n\n%s\n", topic, w.sentences(5))
	}
	return text.String()
}
