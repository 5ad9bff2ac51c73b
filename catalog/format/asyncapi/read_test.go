package asyncapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/asyncapi"
)

const (
	head2 = "asyncapi: 2.6.0\ninfo: {title: Yard, version: 1.0.0}\n"
	head3 = "asyncapi: 3.0.0\ninfo: {title: Yard, version: 1.0.0}\n"
)

// read reads api.yaml, which the text starts with. Other files may follow it.
func read(text string) *catalog.Part {
	files := documenttest.Parse("-- api.yaml --\n" + text)
	return asyncapi.Read(files, files.Open("api.yaml"), asyncapi.Options{})
}

// readClean reads a document that must have no findings.
func readClean(t *testing.T, text string) *catalog.Part {
	t.Helper()
	part := read(text)
	if found := findings(part); len(found) > 0 {
		t.Errorf("findings: %v", found)
	}
	return part
}

func findings(part *catalog.Part) catalog.Findings {
	all := part.Findings
	for _, use := range part.Uses {
		all.Add(use.Message.Findings...)
		if use.Message.Payload != nil {
			all.Add(use.Message.Payload.Findings()...)
		}
	}
	return all.Sorted()
}

// uses returns "action name address" for each use.
func uses(part *catalog.Part) (lines []string) {
	for _, use := range part.Uses {
		line := string(use.Action) + " " + use.Message.Name
		if use.Route != nil {
			line += " " + use.Route.Address
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

func fields(s catalog.Schema) string {
	var names []string
	for _, field := range s.Root().Fields {
		if field.Required {
			field.Name += "!"
		}
		names = append(names, field.Name)
	}
	return strings.Join(names, " ")
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestIsRecognisesAsyncAPI(t *testing.T) {
	for text, want := range map[string]bool{
		"asyncapi: 3.1.0":                        true,
		"asyncapi: 2.0":                          true,
		"asyncapi: '1.2.0'":                      true,
		"asyncapi: next\ninfo: {}\nchannels: {}": true,
		"asyncapi: ./docs/api.yaml":              false,
		"asyncapi: {output: docs}":               false,
		"openapi: 3.1.0":                         false,
		"":                                       false,
	} {
		equal(t, text, asyncapi.Is(document.Parse("a.yaml", []byte(text))), want)
	}
}

func TestUses(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"version 2 runs from the other side": {head2 + `
channels:
  gates:
    subscribe: {message: {oneOf: [{name: Opened}, {name: Shut}]}}
    publish: {message: {name: Open}}`,
			[]string{"send Opened gates", "send Shut gates", "receive Open gates"}},
		"one channel definition under two addresses": {head2 + `
channels:
  north: {$ref: gate.yaml}
  south: {$ref: gate.yaml}
-- gate.yaml --
subscribe: {message: {name: Opened}}`,
			[]string{"send Opened north", "send Opened south"}},
		"all messages, some, and none": {head3 + `
channels:
  a: {address: gates, messages: {Opened: {}, Shut: {}}}
  b: {address: null, messages: {Idle: {}}}
operations:
  all: {action: send, channel: {$ref: '#/channels/a'}}
  some: {action: receive, channel: {$ref: '#/channels/a'}, messages: [{$ref: '#/channels/a/messages/Shut'}]}
  none: {action: send, channel: {$ref: '#/channels/b'}, messages: []}`,
			[]string{"send Opened gates", "send Shut gates", "receive Shut gates", "Idle"}},
		"a reply runs the other way": {head3 + `
channels:
  ask: {address: ask, messages: {Ask: {}}}
  answer: {address: answer, messages: {Answer: {}}}
operations:
  serve: {action: receive, channel: {$ref: '#/channels/ask'}, reply: {channel: {$ref: '#/channels/answer'}}}`,
			[]string{"receive Ask ask", "send Answer answer"}},
		"a library of messages": {head3 + "components: {messages: {Opened: {}}}", []string{"Opened"}},
		"names in order": {head2 + `
channels:
  a: {subscribe: {message: {name: ByName, messageId: x, title: y}}}
  b: {subscribe: {message: {messageId: ById, title: y}}}
  c: {subscribe: {message: {$ref: '#/components/messages/ByKey'}}}
  d: {subscribe: {message: {title: By title}}}
  e: {subscribe: {message: {$ref: by-file.yaml}}}
  f: {subscribe: {message: {}}}
  g: {subscribe: {message: {oneOf: [{payload: {$ref: '#/components/schemas/ByPayload'}}, {}]}}}
components: {messages: {ByKey: {title: y}}, schemas: {ByPayload: {type: object}}}
-- by-file.yaml --
summary: x`,
			[]string{"send ByName a", "send ById b", "send ByKey c", "send By title d", "send by-file e", "send f f", "send ByPayload g", "send g g"}},
	} {
		t.Run(name, func(t *testing.T) { equal(t, "uses", uses(readClean(t, test.text)), test.want) })
	}
}

func TestPublishMeansSend(t *testing.T) {
	files := documenttest.Parse("-- a.yaml --\n" + head2 + "channels: {g: {publish: {message: {name: A}}, subscribe: {message: {name: B}}}}")
	part := asyncapi.Read(files, files.Open("a.yaml"), asyncapi.Options{PublishMeansSend: true})
	equal(t, "uses", uses(part), []string{"send A g", "receive B g"})
}

func TestADefinitionIsTheSameFromEveryFile(t *testing.T) {
	files := documenttest.Parse("-- yard.yaml --\n" + head3 + `
channels: {gates: {messages: {opened: {$ref: '#/components/messages/GateOpened'}}}}
components: {messages: {GateOpened: {}}}
-- direct.yaml --
` + head3 + `channels: {mine: {messages: {other: {$ref: 'yard.yaml#/components/messages/GateOpened'}}}}
-- channel.yaml --
` + head3 + `channels: {mine: {$ref: 'yard.yaml#/channels/gates'}}`)
	for _, name := range []string{"yard.yaml", "direct.yaml", "channel.yaml"} {
		m := asyncapi.Read(files, files.Open(name), asyncapi.Options{}).Uses[0].Message
		equal(t, name, m.Name+" "+m.At.String(), "GateOpened yard.yaml:5:25")
	}
}

func TestTitleWithoutInfo(t *testing.T) {
	for name, want := range map[string]string{"gate-house/docs/asyncapi.yaml": "gate house", "x/yard.asyncapi.yml": "yard", "asyncapi.yaml": "asyncapi"} {
		files := documenttest.Parse("-- " + name + " --\nasyncapi: 3.0.0")
		equal(t, name, asyncapi.Read(files, files.Open(name), asyncapi.Options{}).Application.Title, want)
	}
}

func manyEvents(n int) string {
	var channels, operations, messages strings.Builder
	for i := range n {
		fmt.Fprintf(&channels, "  c%d: {address: yard.%[1]d, messages: {m: {$ref: '#/components/messages/M%[1]d'}}}\n", i)
		fmt.Fprintf(&operations, "  o%d: {action: send, channel: {$ref: '#/channels/c%[1]d'}, messages: [{$ref: '#/channels/c%[1]d/messages/m'}]}\n", i)
		fmt.Fprintf(&messages, "    M%d: {summary: Text., traits: [{$ref: '#/components/messageTraits/t'}], payload: {properties: {id: {type: string}}}}\n", i)
	}
	return head3 + "channels:\n" + channels.String() + "operations:\n" + operations.String() + "components:\n  messages:\n" + messages.String() +
		"  messageTraits: {t: {x-contract: {owner: yard}, headers: {properties: {traceId: {type: string}}}}}\n"
}

func BenchmarkRead(b *testing.B) {
	for _, n := range []int{200, 2000} {
		files := documenttest.Parse("-- api.yaml --\n" + manyEvents(n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				asyncapi.Read(files, files.Open("api.yaml"), asyncapi.Options{})
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{manyEvents(2), traitsDocument("2.6.0"), connections3, connections2, lifecycles, examples} {
		f.Add(seed)
	}
	for _, fault := range faults {
		f.Add(fault.text)
	}
	f.Add("asyncapi: 3.0.0\nchannels: {a: {messages: {b: {$ref: A, '': 1}}}}")
	f.Fuzz(func(t *testing.T, text string) {
		if files := documenttest.Parse("-- api.yaml --\n" + text); asyncapi.Is(files.Open("api.yaml")) {
			checkWhole(t, asyncapi.Read(files, files.Open("api.yaml"), asyncapi.Options{}))
		}
	})
}

// checkWhole checks what must hold of a part, whatever was read.
func checkWhole(t *testing.T, part *catalog.Part) {
	t.Helper()
	for _, use := range part.Uses {
		if m := use.Message; m.Name == "" || m.Kind == "" || m.At.Line == 0 {
			t.Errorf("incomplete message: %+v", m)
		}
	}
	for _, finding := range findings(part) {
		if finding.Message == "" || strings.HasPrefix(finding.Message, " ") || finding.Line == 0 {
			t.Errorf("incomplete finding at %s: %q", finding.Position, finding.Message)
		}
	}
}
