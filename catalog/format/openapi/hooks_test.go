package openapi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

const liftSchemas = `
components:
  schemas:
    Notice:
      properties: {kind: {type: string}}
      discriminator: {propertyName: kind, mapping: {lift.stopped: '#/components/schemas/Stop', lift.started: Start}}
    Stop: {description: A lift has stopped., allOf: [{$ref: '#/components/schemas/Notice'}, {properties: {reason: {type: string}}}]}
    Start: {allOf: [{$ref: '#/components/schemas/Notice'}]}
    Either: {oneOf: [{$ref: '#/components/schemas/Stop'}, {$ref: '#/components/schemas/Start'}]}
    Batch: {properties: {events: {type: array, items: {$ref: '#/components/schemas/Notice'}}}}
`

func post(schema string) string {
	return `{post: {requestBody: {content: {application/json: {example: {kind: lift.stopped}, schema: {$ref: '#/components/schemas/` + schema + `'}}}}}}`
}

func liftsWith(title, rest string) string {
	return "-- lifts.yaml --\nopenapi: 3.0.3\ninfo: {title: " + title + ", version: '1'}\n" + rest + liftSchemas
}

func TestABrokenAlternativeHidesNoOther(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- lifts.yaml --
openapi: 3.1.0
info: {title: Lifts, version: '1'}
webhooks:
  event:
    post:
      requestBody:
        content:
          application/json:
            example: {reason: wind}
            schema: {oneOf: [{$ref: '#/components/schemas/LiftStopped'}, {$ref: '#/components/schemas/LiftStarted'}]}
components: {schemas: {LiftStopped: {properties: {reason: {type: string}}}}}
`)
	stopped, started := snapshot.Event("lifts/lift-stopped"), snapshot.Event("lifts/lift-started")
	if stopped == nil || started == nil {
		t.Fatalf("an event is missing: %v", snapshot.Findings)
	}
	if len(stopped.Examples) != 1 || len(started.Examples) != 0 {
		t.Errorf("the readable event has %d examples and the other %d, want 1 and 0", len(stopped.Examples), len(started.Examples))
	}
}

func TestWhichRequestsAreEvents(t *testing.T) {
	registers := `{post: {callbacks: {stopped: {'{$request.body#/url}': ` + post("Stop") + `}}}}`
	answers := strings.Replace(post("Stop"), "{post: {", "{post: {responses: {'200': {content: {application/json: {schema: {type: object}}}}}, ", 1)
	for name, c := range map[string]struct {
		title, rest string
		want        []string
	}{
		"a callback of two operations":      {"Lifts", "paths: {/a: " + registers + ", /b: " + registers + "}", []string{"stopped"}},
		"a callback beside a webhook":       {"Lifts", "paths: {/a: " + registers + "}\nwebhooks: {started: " + post("Start") + "}", []string{"started", "stopped"}},
		"a callback that repeats a webhook": {"Lifts", "paths: {/a: " + registers + "}\nwebhooks: {stopped: " + post("Stop") + "}", []string{"stopped"}},
		"a callback with a webhook's body":  {"Lifts", "paths: {/a: " + registers + "}\nwebhooks: {halted: " + post("Stop") + "}", []string{"halted", "stopped"}},
		"the paths of a receiver":           {"Lift webhooks", "paths: {/stopped: " + post("Stop") + "}", []string{"stopped"}},
		"the paths of any other API":        {"Lifts", "paths: {/stopped: " + post("Stop") + "}", nil},
		"an API that lists webhooks":        {"Lift webhooks", "paths: {/a: " + post("Stop") + ", /b: {get: {}}}", nil},
		"an API that creates webhooks":      {"Lift webhooks", "paths: {/a: " + answers + "}", nil},
		"a listener":                        {"Lifts", "paths: {/lifts: " + post("Stop") + ", /listener/stopEvent: " + post("Stop") + "}", []string{"stopEvent"}},
		"a discriminator":                   {"Lifts", "webhooks: {lifts: " + post("Notice") + "}", []string{"lift.started", "lift.stopped"}},
		"a batch":                           {"Lifts", "webhooks: {lifts: " + post("Batch") + "}", []string{"lift.started", "lift.stopped"}},
		"a choice without a name":           {"Lifts", "webhooks: {onEvent: " + post("Either") + "}", []string{"Start", "Stop"}},
		"a choice between parts":            {"Lifts", "webhooks: {lifts: " + post("Either") + "}", []string{"lifts"}},
		"the forms of one event":            {"Lifts", "webhooks: {lift.changed: " + post("Notice") + "}", []string{"lift.changed"}},
	} {
		var got []string
		for _, event := range loadtest.Snapshot(t, liftsWith(c.title, c.rest)).Events {
			got = append(got, event.Message.Name)
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s gives %v, want %v", name, got, c.want)
		}
	}
}

func TestAnAlternativeHasItsOwnFieldsWordsAndExamples(t *testing.T) {
	snapshot := loadtest.Snapshot(t, liftsWith("Lifts", "webhooks: {lifts: "+post("Notice")+"}"))
	stopped, started := snapshot.Event("lifts/lift-stopped"), snapshot.Event("lifts/lift-started")
	if stopped.Fields().Find("reason") == nil || stopped.Message.Description != "A lift has stopped." || len(stopped.Examples) != 1 {
		t.Errorf("got %+v, want the field, the description and the example of Stop", stopped.Message)
	}
	if started.Fields().Find("kind") == nil || started.Fields().Find("reason") != nil || len(started.Examples) != 0 {
		t.Errorf("got %+v, want only what all notices have", started.Message)
	}
}

func TestCallbacksAreFoundInOtherFiles(t *testing.T) {
	const api = "-- api.yaml --\nopenapi: 3.0.3\ninfo: {title: Lifts, version: '1'}\n"
	const schemas = "-- stop.yaml --\nproperties: {id: {type: string}}\n-- order.yaml --\nproperties: {url: {type: string}}\n"
	const body = "requestBody: {content: {application/json: {schema: {$ref: order.yaml}}}}"
	const operation = "{" + body + ", callbacks: {stopped: {'{$url}': {post: {requestBody: {content: {application/json: {schema: {$ref: stop.yaml}}}}}}}}}"
	for name, c := range map[string]struct{ rest, want string }{
		"a path item":  {"paths: {/a: {$ref: a.yaml}}\n-- a.yaml --\npost: " + operation, "lifts/stopped"},
		"an operation": {"paths: {/a: {post: {$ref: a.yaml}}}\n-- a.yaml --\n" + operation, "lifts/stopped"},
		"all paths":    {"paths: {$ref: a.yaml}\n-- a.yaml --\n/a: {post: " + operation + "}", "lifts/stopped"},
		"no callback":  {"paths: {/a: {$ref: a.yaml}, /b: {$ref: gone.yaml}}\n-- a.yaml --\npost: {" + body + "}", "events/stop"},
	} {
		snapshot := loadtest.Snapshot(t, api+c.rest+"\n"+schemas)
		if len(snapshot.Events) != 1 || snapshot.Events[0].ID != c.want || len(snapshot.Services) != 1 || len(snapshot.Findings) > 0 {
			t.Errorf("%s gives %d events and %v, want only %s", name, len(snapshot.Events), snapshot.Findings, c.want)
		}
	}
}

func TestEveryRequestOfAHookIsAnEvent(t *testing.T) {
	urls := `{'{$request.body#/url}': ` + post("Stop") + `, '{$request.body#/spare}': ` + post("Stop") + `, '{$request.body#/startUrl}': ` + post("Start") + `}`
	for rest, want := range map[string][]string{
		"paths: {/a: {post: {callbacks: {status: " + urls + "}}}}":                                             {"status", "status startUrl"},
		"webhooks: {a: " + post("Stop") + "}\nx-webhooks: {a: " + post("Stop") + ", b: " + post("Start") + "}": {"a", "b"},
	} {
		var got []string
		for _, event := range loadtest.Snapshot(t, liftsWith("Lifts", rest)).Events {
			got = append(got, event.Message.Name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", rest, got, want)
		}
	}
}

func TestAlternativesWithoutADiscriminatorKeepExamplesAndPromises(t *testing.T) {
	const choice = `{oneOf: [{$ref: '#/components/schemas/GateOpened'}, {$ref: '#/components/schemas/GateClosed'}]}`
	const opened, closed, neither = "{type: opened}", "{type: closed}", "{type: ajar}"
	for name, media := range map[string]string{
		"one event": "{schema: " + choice + ", examples: {a: {value: " + opened + "}, b: {value: " + closed + "}, c: {value: " + neither + "}}}",
		"a list":    "{schema: {items: " + choice + "}, example: [" + opened + ", " + closed + ", " + neither + "]}",
		"a batch":   "{schema: {properties: {events: {items: " + choice + "}}}, example: {events: [" + opened + ", " + closed + ", " + neither + "]}}",
	} {
		snapshot := loadtest.Snapshot(t, `-- api.yaml --
openapi: 3.1.0
info: {title: Gates, version: '1'}
webhooks: {onEvent: {post: {x-contract: {delivery: at-least-once}, requestBody: {content: {application/json: `+media+`}}}}}
components:
  schemas:
    GateOpened: {deprecated: true, properties: {type: {const: opened}}}
    GateClosed: {x-contract: {delivery: at-most-once}, properties: {type: {const: closed}}}
`)
		for id, want := range map[string]string{
			"gates/gate-opened": `[{"type":"opened"}] at-least-once deprecated`,
			"gates/gate-closed": `[{"type":"closed"}] at-most-once `,
		} {
			event := snapshot.Event(id)
			var examples []catalog.JSON
			for _, example := range event.Examples {
				examples = append(examples, example.Payload)
			}
			if got := fmt.Sprintf("%v %s %s", examples, event.Contract.Delivery.Get(), event.Contract.Status.Get()); got != want {
				t.Errorf("%s: %s has %s, want %s", name, id, got, want)
			}
		}
		if len(snapshot.Findings) != 1 || !strings.Contains(snapshot.Findings[0].Message, "fits none") {
			t.Errorf("%s: got %v, want the third example reported", name, snapshot.Findings)
		}
	}
}

func TestEveryParameterIsShown(t *testing.T) {
	event := loadtest.Snapshot(t, liftsWith("Lifts", `webhooks:
  stopped:
    get:
      parameters:
        - {name: lift, in: query, required: true, description: Which one., schema: {type: string}}
        - {name: X-Try, in: header, content: {text/plain: {schema: {type: integer}}}, examples: {first: {value: 1}}}`)).Events[0]
	if lift := event.Message.Payload.Root().Field("lift"); lift == nil || !lift.Required {
		t.Errorf("lift is %+v, want the query as the payload of a request without a body", lift)
	}
	if got := event.Message.Bindings[0].Settings[1]; got.Key != "query.lift" || got.Value != "string, required: Which one." {
		t.Errorf("the binding has %+v", got)
	}
	if header := event.Message.Headers.Root().Field("X-Try").Type; header.Kind != catalog.KindInteger || len(header.Examples) != 1 {
		t.Errorf("X-Try is %+v, want its type and its example", header)
	}
}

func TestHooksThatNoOperationRegisters(t *testing.T) {
	const body = "post: {requestBody: {content: {application/json: {schema: {type: object}}}}}"
	const listed = "components: {callbacks: {stopped: {url: {" + body + "}}}}\n"
	answers := func(kind string) string {
		return "paths: {/stopped: {get: {responses: {'200': {content: {text/plain: {schema: {type: " + kind + "}}}}}}, " + body + "}}\n"
	}
	for rest, want := range map[string][]string{
		listed: {"stopped"},
		listed + "webhooks: {started: {" + body + "}}\n": {"started"},
		answers("string"): {"stopped"},
		answers("array"):  nil,
	} {
		var got []string
		for _, event := range loadtest.Snapshot(t, "-- lifts.yaml --\nopenapi: 3.0.3\ninfo: {title: Lift webhooks, version: '1'}\n"+rest).Events {
			if got = append(got, event.Message.Name); event.Message.Payload == nil {
				t.Errorf("%s gives an event without a payload", rest)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", rest, got, want)
		}
	}
}

func TestANonBreakingSpaceInTheFirstLineIsReported(t *testing.T) {
	findings := loadtest.Snapshot(t, "-- lifts.yaml --\nopenapi:\u00a03.1.0\ninfo:\n  title: Lifts\nwebhooks:\n  stopped: {post: {}}\n").Findings
	if len(findings) != 1 || !strings.Contains(findings[0].Message, "non-breaking space") {
		t.Errorf("the findings are %v", findings)
	}
}

func TestAMissingTitleIsReported(t *testing.T) {
	findings := loadtest.Snapshot(t, "-- lifts.yaml --\nopenapi: 3.1.0\ninfo: {version: '1'}\nwebhooks: {stopped: {post: {}}}\n").Findings
	if len(findings) != 1 || findings[0].Line != 2 || !strings.Contains(findings[0].Message, "its service is called lifts") {
		t.Errorf("the findings are %v", findings)
	}
}
