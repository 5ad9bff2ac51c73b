package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"eventbook/web"
	"eventbook/web/webtest"
)

const (
	ferryBooked      = "/events/ferries/crossing-booked"
	ferrySailed      = "/events/ferries/ferry-sailed"
	crossingsPattern = `-- ferries/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Ferries, version: 1.0.0}
channels:
  crossings:
    address: crossings
    messages:
      CrossingBooked:
        x-contract: {identity: [id]}
        payload:
          type: object
          allOf: [{$ref: missing.yaml}]
          required: [class]
          properties:
            id: {type: string}
            _id: {type: integer}
            class: {enum: [foot, car]}
            plate: {type: string}
            phones: {type: array, items: {type: string, description: With a dialling prefix., x-contract: {personalData: true}}}
            fares: {additionalProperties: {type: integer, description: In doubloons.}}
            deck: {anyOf: [{enum: [UPPER, LOWER]}, {type: integer, description: A gangway.}]}
          if: {properties: {class: {const: car}}}
          then: {required: [plate]}
          not: {propertyNames: {maxLength: 1}}
      FerrySailed:
        payload:
          properties:
            log: {properties: {%s, keeper: {$ref: '#/components/schemas/Sailor'}}}
            master: {$ref: '#/components/schemas/Sailor'}
            crew: {type: array, items: {$ref: '#/components/schemas/Sailor'}}
            berths: {additionalProperties: {properties: {name: {type: string}}}}
            cargo:
              oneOf:
                - {properties: {kind: {const: mail}, count: {type: integer}}}
                - {properties: {kind: {const: cattle}, count: {type: integer}}}
        examples:
          - payload: {log: {entry7: x}, crew: [{rank: mate}], berths: {name: {name: x}}, cargo: {kind: cattle, count: 3}, extra: 1}
operations:
  send: {action: send, channel: {$ref: '#/channels/crossings'}}
components:
  schemas:
    Sailor: {properties: {name: {type: string}, rank: {type: string, description: As on the muster roll.}, age: {type: integer}}}
-- docs/fares.md --
# Fares

| %s |
| %s |
| %s |
`
)

// crossings has one event with many kinds of rule, one with a large payload, and a guide with a wide table.
func crossings() string {
	var entries, heads, lines, cells []string
	for i := range 50 {
		entries = append(entries, fmt.Sprintf("entry%d: {type: string}", i))
	}
	for i := range 14 {
		heads, lines, cells = append(heads, fmt.Sprint("Route", i)), append(lines, "---"), append(cells, fmt.Sprint("harbour_to_harbour_", i))
	}
	return fmt.Sprintf(crossingsPattern, strings.Join(entries, ", "), strings.Join(heads, " | "), strings.Join(lines, " | "), strings.Join(cells, " | "))
}

func TestEveryViewShowsItemsAlternativesRulesAndHoles(t *testing.T) {
	portal := webtest.Serve(t, crossings(), web.Options{})
	said := []string{"With a dialling prefix.", "In doubloons.", "A gangway.", "LOWER", "missing.yaml", "maxLength", "cannot express"}
	page := portal.Page(ferryBooked)
	page.Has("#fields", said...)
	page.Has("#field-plate", "depends", "Required when class is car")
	page.Has("#field-phones", "personal data")
	for _, path := range []string{ferryBooked + ".md", "/api/v1" + ferryBooked} {
		body := portal.Get(path).Body
		for _, words := range append(said, "`class` is `car`") {
			if !strings.Contains(body, words) {
				t.Errorf("%s lacks %q", path, words)
			}
		}
	}
	for _, word := range []string{"dialling", "doubloons", "gangway", "LOWER", "duplicate"} {
		portal.Page("/search?q="+word).Has(".hits", "CrossingBooked")
	}
	portal.Page("/personal-data").Has("main", "phones")
}

func TestSignsBeforeANameMakeAnotherField(t *testing.T) {
	portal := webtest.Serve(t, crossings(), web.Options{})
	for _, name := range []string{"id", "_id"} {
		page := portal.Page("/fields/" + name)
		page.Lacks("main .notice")
		if got := page.Texts(".carriers .title code"); !slices.Equal(got, []string{name}) {
			t.Errorf("/fields/%s lists %q", name, got)
		}
	}
}

func TestARepeatedTypeIsShownOnceAndKeepsItsAnchors(t *testing.T) {
	page := webtest.Serve(t, crossings(), web.Options{}).Page(ferrySailed)
	if got := page.Texts("#fields tr[id$='.rank']"); len(got) != 1 {
		t.Errorf("rank has the rows %q", got)
	}
	page.Has("tr[id='field-master.rank']", "muster roll")
	page.Has("#field-crew:has([id='field-crew.rank'])", "Has the same fields as master")
	page.Has("[id='field-log.keeper']", "Has the same fields as master")
}

func TestKeysOfAnExampleLeadToTheirFields(t *testing.T) {
	page := webtest.Serve(t, crossings(), web.Options{}).Page(ferrySailed)
	var got []string
	for _, link := range page.Find("#examples pre a").EachIter() {
		got = append(got, link.Text()+link.AttrOr("href", ""))
	}
	want := []string{
		`"log"#field-log`, `"entry7"#field-log.entry7`, `"crew"#field-crew`, `"rank"#field-master.rank`,
		`"berths"#field-berths`, `"name"#field-berths.name`, `"cargo"#field-cargo`, `"kind"#field-cargo.kind--2`, `"count"#field-cargo.count--2`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("the links are\n%q, want\n%q", got, want)
	}
}

func TestALargeTableFoldsFiltersAndPrints(t *testing.T) {
	portal := webtest.Serve(t, crossings(), web.Options{})
	visible := func(path string) string { return `document.getElementById("field-` + path + `").checkVisibility()` }
	tab := chromium.Open(t, portal.URL+ferrySailed)
	tab.Until(`!` + visible("log.entry7") + ` && document.getElementById("field-cargo").getBoundingClientRect().bottom < innerHeight`)

	tab.Tap(".field-tools button")
	tab.Until(visible("log.entry7") + ` && document.querySelector(".field-tools button").textContent === "Fold all"`)
	tab.CheckAccessibility()
	tab.Tap(".field-tools button")

	tab.MustElement(".field-tools input").MustInput("muster")
	tab.Until(visible("master.rank") + ` && !` + visible("master.age") + ` && !` + visible("log"))

	// A link leads to a field that is both filtered away and folded.
	tab.Tap("#examples a[href='#field-log.entry7']")
	tab.Until(visible("log.entry7") + ` && !` + visible("master.rank"))

	tab.MustSetViewport(390, 844, 1, false)
	tab.CheckWidth()
	if printed := tab.Printed(); !strings.Contains(printed, "muster roll") {
		t.Error("a folded field is not printed")
	}
}

func TestFoldsOpenWithoutJavaScript(t *testing.T) {
	portal := webtest.Serve(t, crossings(), web.Options{})
	tab := chromium.Open(t, portal.URL+"/")
	tab.DisableJavaScript()
	tab.Visit(portal.URL + ferrySailed + "#field-log.entry7")
	tab.Until(`document.getElementById("field-log.entry7").checkVisibility() && !document.querySelector(".field-tools").checkVisibility()`)
	if printed := tab.Printed(); !strings.Contains(printed, "muster roll") {
		t.Error("a folded field is not printed")
	}
}

func TestAnEventsMapFitsAPhoneAndAWideTableFitsPaper(t *testing.T) {
	portal := webtest.Serve(t, crossings(), web.Options{})
	const nothingScrolls = `![...document.querySelectorAll(".picture, .picture > :not(.visually-hidden), .prose-table")].some((box) => box.scrollWidth > box.clientWidth)`
	tab := chromium.Open(t, portal.URL+ferryBooked)
	tab.MustSetViewport(390, 844, 1, false)
	tab.Until(nothingScrolls + ` && document.querySelector(".picture").innerText.includes("Ferries")`)
	tab.Visit(portal.URL + "/docs/fares")
	tab.Printed()
	tab.Until(nothingScrolls)
}

func TestThePaletteOffersAFieldsPage(t *testing.T) {
	portal := webtest.Serve(t, crossings(), web.Options{})
	tab := chromium.Open(t, portal.URL+"/")
	tab.Keyboard.MustType('/')
	tab.MustInsertText("_id")
	tab.Until(`document.querySelector("[role=option][href='/fields/_id']")`)
	tab.Keyboard.MustType(input.ArrowDown, input.Enter)
	tab.Until(`location.pathname === "/fields/_id"`)
}

func TestPersonalDataIsKeptAsLongAsOnItsLongestChannel(t *testing.T) {
	portal := webtest.Serve(t, `-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Tolls, version: 1.0.0}
channels:
  a: {address: tolls.a, x-contract: {retention: {period: P7D}}, messages: {m: {$ref: '#/components/messages/TollPaid'}}}
  b: {address: tolls.b, x-contract: {retention: {period: forever}}, messages: {m: {$ref: '#/components/messages/TollPaid'}}}
operations:
  a: {action: send, channel: {$ref: '#/channels/a'}}
  b: {action: send, channel: {$ref: '#/channels/b'}}
components:
  messages:
    TollPaid: {payload: {properties: {plate: {type: string, x-contract: {personalData: true}}}}}
`, web.Options{})
	portal.Page("/personal-data").Has("[data-label=kept]", "forever")
}

func TestAlternativesOfALargePayloadAreToldApartAndOpen(t *testing.T) {
	var entries []string
	for i := range 30 {
		entries = append(entries, fmt.Sprintf("entry%d: {type: string}", i))
	}
	shape := func(own string) string {
		return "{required: [" + own + "], properties: {act: {const: sail}, " + own + ": {properties: {" + strings.Join(entries, ", ") + "}}}}"
	}
	page := webtest.Serve(t, `-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Ferries, version: 1.0.0}
channels:
  sailings: {messages: {FerrySailed: {payload: {oneOf: [`+shape("log")+`, `+shape("manifest")+`]}}}}
`, web.Options{}).Page(ferrySailed)
	if got := page.Texts(".alternative .inner-tag"); !slices.Equal(got, []string{"with log", "with manifest"}) {
		t.Errorf("the alternatives are told apart by %q", got)
	}
	if got := page.Texts("#fields details[open] > summary"); !slices.Equal(got, []string{"2 fields", "2 fields"}) {
		t.Errorf("the open folds are %q", got)
	}
}

func TestAKafkaKeyIsShownLikeAPayload(t *testing.T) {
	const marked = "description: As the gantry photographed it., x-contract: {personalData: true}"
	for anchor, key := range map[string]string{
		"#key-plate": "{type: object, properties: {plate: {type: string, " + marked + "}}}",
		"#key-key":   "{type: string, " + marked + "}",
		"#key-tag":   "{$ref: key.avsc}",
	} {
		portal := webtest.Serve(t, `-- key.avsc --
{"type": "record", "name": "TollKey", "fields": [{"name": "tag", "type": "string", "doc": "As the gantry read it.", "x-contract": {"personalData": true}}]}
-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Tolls, version: 1.0.0}
channels:
  paid: {messages: {TollPaid: {payload: {properties: {cents: {type: integer}}}, bindings: {kafka: {key: `+key+`}}}}}
`, web.Options{})
		const event = "/events/tolls/toll-paid"
		portal.Page(event).Has(anchor, "As the gantry")
		portal.Page(event).Has(anchor, "personal data")
		portal.Page("/personal-data").Has("a[href='"+event+anchor+"']", strings.TrimPrefix(anchor, "#key-"))
		for _, path := range []string{"/search?q=gantry", event + ".md", "/api/v1" + event} {
			if body := portal.Get(path).Body; !strings.Contains(body, "As the ") {
				t.Errorf("%s lacks the description of %s", path, key)
			}
		}
	}
}

func TestAKeyInAFileBesideItsValueIsShown(t *testing.T) {
	portal := webtest.Serve(t, `-- tolls-key.avsc --
{"type": "record", "name": "TollKey", "namespace": "tolls", "fields": [{"name": "tag", "type": "string", "doc": "As read.", "x-contract": {"personalData": true}}]}
-- tolls-value.avsc --
{"type": "record", "name": "TollPaid", "namespace": "tolls", "fields": [{"name": "cents", "type": "int"}]}
`, web.Options{})
	portal.Page("/events/tolls/toll-paid").Has("#key-tag", "As read.")
	portal.Page("/personal-data").Has("a[href$='#key-tag']", "tag")
}
