package web_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web/webtest"
)

// These are in the repository of a story, and must be in no answer.
const (
	plantedSecret = "Hunter2Xq"
	excludedWord  = "Zanzibarite"
)

const (
	storyConfig       = "-- eventbook.yaml --\ntitle: Harbour\nexclude: [fraud/**]\n"
	brokenStoryConfig = "-- eventbook.yaml --\ntitle: Harbour: all\nexclude: [fraud/**]\n"
	excludedDocument  = `-- fraud/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Fraud, version: 1.0.0}
channels: {c: {address: fraud, messages: {m: {name: ` + excludedWord + `, x-contract: {deprecation: {sunset: 2027-05-05}}}}}}
operations: {o: {action: send, channel: {$ref: '#/channels/c'}}}
`
)

// story is a repository that changes at random, with what its authors know to be true of it.
type story struct {
	repo         *gittest.Repository
	random       *rand.Rand
	services     []*storyService
	events       []*storyEvent
	configBroken bool
	// serial makes every new name one that was never used.
	serial int
}

type storyService struct {
	title, file string
	slip        slip
}

// slip is a way in which a document is broken.
type slip int

const (
	noSlip slip = iota
	syntaxSlip
	referenceSlip
)

type storyEvent struct {
	// number never changes. It is in the event's channel and in the name of a field.
	number        int
	service       *storyService
	name          string
	formerly      []string
	patch, fields int
	sunset        catalog.Date
	deleted       bool
	// lastID is the id that it had when it was deleted.
	lastID string
}

func (e *storyEvent) id() string {
	return cmp.Or(e.lastID, catalog.Slug(e.service.title)+"/"+catalog.Slug(e.name))
}

func (e *storyEvent) version() string { return fmt.Sprintf("1.0.%d", e.patch) }

// ownField is a field that no other event has.
func (e *storyEvent) ownField() string { return fmt.Sprintf("berth%dId", e.number) }

func (e *storyEvent) status() string {
	switch {
	case e.deleted || e.sunset != "" && e.sunset < webtest.Today:
		return "retired"
	case e.sunset != "":
		return "deprecated"
	}
	return "active"
}

func (s *story) freshName(stem string) string {
	s.serial++
	return fmt.Sprintf("%s%c%c", stem, 'A'+s.serial%26, 'a'+s.serial/26)
}

func (s *story) addEvent(service *storyService) {
	s.events = append(s.events, &storyEvent{number: len(s.events), service: service, name: s.freshName("Ship")})
}

func (s *story) eventsOf(service *storyService) []*storyEvent {
	return slices.DeleteFunc(slices.Clone(s.events), func(e *storyEvent) bool { return e.service != service || e.deleted })
}

// document returns a service's file as a txtar archive.
func (s *story) document(service *storyService) string {
	var channels, operations, messages strings.Builder
	for i, e := range s.eventsOf(service) {
		target := fmt.Sprintf("M%d", e.number)
		if service.slip == referenceSlip && i == 0 {
			target += "x"
		}
		fmt.Fprintf(&channels, "  c%d: {address: berth.%[1]d, messages: {m: {$ref: '#/components/messages/%s'}}}\n", e.number, target)
		fmt.Fprintf(&operations, "  o%d: {action: send, channel: {$ref: '#/channels/c%[1]d'}}\n", e.number)
		fmt.Fprintf(&messages, "    M%d: %s\n", e.number, e.message())
	}
	text := fmt.Sprintf("-- %s --\nasyncapi: 3.0.0\ninfo: {title: %s, version: 1.0.0}\n", service.file, service.title) +
		"servers: {main: {host: 'svc:" + plantedSecret + "@broker.example.com', protocol: kafka, " +
		"bindings: {kafka: {schemaRegistryUrl: 'https://registry.example.com/?token=" + plantedSecret + "'}}}}\n" +
		"channels:\n" + channels.String() + "operations:\n" + operations.String() + "components:\n  messages:\n" + messages.String()
	if service.slip == syntaxSlip {
		text += "  foo: [unclosed\n"
	}
	return text
}

func (e *storyEvent) message() string {
	contract := "version: " + e.version()
	if e.formerly != nil {
		contract += ", formerly: [" + strings.Join(e.formerly, ", ") + "]"
	}
	if e.sunset != "" {
		contract += ", deprecation: {sunset: " + string(e.sunset) + "}"
	}
	properties := e.ownField() + ": {type: string}"
	for i := range e.fields {
		properties += fmt.Sprintf(", gauge%dx%d: {type: integer}", e.number, i)
	}
	return fmt.Sprintf("{name: %s, x-contract: {%s}, payload: {type: object, properties: {%s}}}", e.name, contract, properties)
}

// subscriberDocument receives the events as they are called now, and never follows a rename.
func (s *story) subscriberDocument() string {
	var channels, operations strings.Builder
	for _, e := range s.events {
		fmt.Fprintf(&channels, "  c%d: {address: berth.%[1]d, messages: {m: {name: %s}}}\n", e.number, e.name)
		fmt.Fprintf(&operations, "  o%d: {action: receive, channel: {$ref: '#/channels/c%[1]d'}}\n", e.number)
	}
	return "-- agent/asyncapi.yaml --\nasyncapi: 3.0.0\ninfo: {title: Agent, version: 1.0.0}\nchannels:\n" + channels.String() + "operations:\n" + operations.String()
}

// start writes the first files.
func (s *story) start() {
	s.services = []*storyService{{title: "Quay", file: "quay/asyncapi.yaml"}, {title: "Tugs", file: "tugs/asyncapi.yaml"}}
	s.addEvent(s.services[0])
	s.addEvent(s.services[0])
	s.addEvent(s.services[1])
	s.events[0].sunset = "2027-06-30"
	s.repo.Write(storyConfig + excludedDocument + s.subscriberDocument() + s.document(s.services[0]) + s.document(s.services[1]))
}

// slipPrefix starts the name of each step that must leave no trace in the history.
const slipPrefix = "Slip: "

// step makes one random change to the files, and says what it was.
func (s *story) step() string {
	if s.configBroken || s.random.IntN(14) == 0 {
		if s.configBroken = !s.configBroken; s.configBroken {
			s.repo.Write(brokenStoryConfig)
			return slipPrefix + "break the configuration"
		}
		s.repo.Write(storyConfig)
		return slipPrefix + "mend the configuration"
	}
	service := s.services[s.random.IntN(len(s.services))]
	what := s.edit(service)
	s.repo.Write(s.document(service))
	return what
}

func (s *story) edit(service *storyService) string {
	if service.slip != noSlip {
		service.slip = noSlip
		return slipPrefix + "mend " + service.file
	}
	events := s.eventsOf(service)
	e := events[s.random.IntN(len(events))]
	switch s.random.IntN(13) {
	case 0:
		e.fields++
		return "Add a field to " + e.id()
	case 1:
		e.patch++
		return "Raise " + e.id()
	case 2, 3:
		e.sunset = []catalog.Date{"", "2026-12-31", "2027-03-31", "2028-02-29"}[s.random.IntN(4)]
		return fmt.Sprintf("Set the sunset of %s to %q", e.id(), e.sunset)
	case 4:
		e.formerly, e.name = append(e.formerly, e.id()), s.freshName("Boat")
		return "Rename, with formerly, to " + e.id()
	case 5:
		e.name = s.freshName("Barge")
		return "Rename to " + e.id()
	case 6:
		service.title = s.freshName("Dock")
		return "Rename a service to " + service.title
	case 7:
		// A failure here shows as a second copy of the service.
		_ = os.Remove(s.repo.Path(service.file))
		service.file = strings.ToLower(s.freshName("moved")) + "/asyncapi.yaml"
		return "Move a file to " + service.file
	case 8:
		service.slip = syntaxSlip
		return slipPrefix + "bad syntax in " + service.file
	case 9:
		service.slip = referenceSlip
		return slipPrefix + "a mistyped reference in " + service.file
	case 10:
		if other := s.services[1-slices.Index(s.services, service)]; other.slip == noSlip && len(events) > 1 {
			e.service = other
			s.repo.Write(s.document(other))
			return "Hand an event over, as " + e.id()
		}
	}
	if len(events) > 1 {
		e.deleted, e.lastID = true, e.id()
		return "Delete " + e.id()
	}
	s.addEvent(service)
	return "Add an event to " + service.title
}
