package backstage_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

const millDocument = `
-- CODEOWNERS --
* @example/everybody
-- mill/docs/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Mill, version: 1.0.0}
channels:
  flour: {address: mill.flour, messages: {SackFilled: {payload: {type: object}}}}
operations: {tell: {action: send, channel: {$ref: '#/channels/flour'}}}
`

const estate = millDocument + `
-- mill/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: Mill-Events, annotations: {github.com/project-slug: example/farm}}
spec: {type: asyncapi, lifecycle: deprecated, owner: 'group:default/millers', definition: {$text: ./docs/asyncapi.yaml}}
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata: {name: windmill}
spec: {owner: somebody, system: grain, lifecycle: experimental, providesApis: [mill-events]}
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata: {name: millers}
spec: {profile: {displayName: The millers, email: mill@example.com}}
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata: {name: idlers}
-- barn/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: Component
metadata: {name: barn, title: The barn}
spec: {owner: carters, consumesApis: ['api:default/mill-events', some-rest-api]}
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: cart-events}
spec:
  type: asyncapi
  owner: carters
  definition: |
    asyncapi: 2.6.0
    info: {title: Carts, version: 1.0.0}
    channels:
      carts:
        subscribe: {message: {name: CartLeft}}
-- barn/schemas/hay-stacked.avsc --
{"type": "record", "name": "HayStacked", "fields": [{"name": "bales", "type": "int"}]}
-- skeleton/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: ${{ values.name }}
{%- if values.tags %}
`

func mustEvent(t *testing.T, snapshot *catalog.Snapshot, name string) *catalog.Event {
	t.Helper()
	found := snapshot.Resolve(name, nil)
	if len(found) != 1 {
		t.Fatalf("%s stands for %d events, want one; the findings are %v", name, len(found), snapshot.Findings)
	}
	return found[0]
}

func TestEntitiesDescribeTheContractsTheyName(t *testing.T) {
	snapshot := loadtest.Snapshot(t, estate)
	event := mustEvent(t, snapshot, "SackFilled")
	if event.Owner.Email != "mill@example.com" || event.Service.Owner != event.Owner {
		t.Errorf("the owner is %+v and the service's %+v, want the API's group ahead of CODEOWNERS", event.Owner, event.Service.Owner)
	}
	if event.Domain == nil || event.Domain.ID != "grain" {
		t.Errorf("the domain is %+v, want the provider's system", event.Domain)
	}
	if status := event.Contract.Status; status.Get() != catalog.Deprecated || status.From != catalog.FromBackstage {
		t.Errorf("the status is %+v, want the API's lifecycle", status)
	}
	if len(event.Subscribers) != 1 || event.Subscribers[0].Service.ID != "barn" || event.Subscribers[0].Service.Owner.ID != "carters" {
		t.Errorf("the subscribers are %+v, want the barn of the carters", event.Subscribers)
	}
	if snapshot.Team("idlers") != nil || len(snapshot.Findings) > 0 {
		t.Errorf("a group that owns nothing is listed, or there are findings: %v", snapshot.Findings)
	}
	if without := mustEvent(t, loadtest.Snapshot(t, millDocument), "SackFilled"); without.Pin() != event.Pin() {
		t.Errorf("the entities change the pin from %s to %s", without.Pin(), event.Pin())
	}
}

func TestADefinitionMayStandInPlace(t *testing.T) {
	event := mustEvent(t, loadtest.Snapshot(t, estate), "CartLeft")
	if want := "barn/catalog-info.yaml"; event.Message.At.File != want || event.Message.At.Line != 17 || event.Owner.ID != "carters" {
		t.Errorf("it stands at %s with the owner %s, want %s:17 and carters", event.Message.At, event.Owner.ID, want)
	}
}

func TestAComponentOwnsTheSchemasInItsFolder(t *testing.T) {
	if owner := mustEvent(t, loadtest.Snapshot(t, estate), "HayStacked").Owner; owner.ID != "carters" {
		t.Errorf("the owner is %s, want carters", owner.ID)
	}
}

func TestADefinitionAtAURL(t *testing.T) {
	for address, found := range map[string]bool{
		"https://github.com/example/farm/blob/main/mill/docs/asyncapi.yaml":                          true,
		"https://github.com/example/farm/blob/release/2/mill/docs/asyncapi.yaml":                     true,
		"https://git.example.com/example/farm/-/raw/main/mill/docs/asyncapi.yaml":                    true,
		"https://raw.githubusercontent.com/example/farm/refs/heads/main/mill/docs/asyncapi.yaml":     true,
		"https://git.example.com/projects/EXAMPLE/repos/farm/browse/mill/docs/asyncapi.yaml?at=main": true,
		"https://dev.azure.com/org/example/_git/farm?path=/mill/docs/asyncapi.yaml&version=GBmain":   true,
		"https://dev.azure.com/org/example/_git/other?path=/mill/docs/asyncapi.yaml":                 false,
		"https://github.com/example/other/blob/main/mill/docs/asyncapi.yaml":                         false,
		"https://github.com/example/farm/blob/main/docs/asyncapi.yaml":                               false,
		"https://mill.example.com/mill/docs/asyncapi.yaml":                                           false,
	} {
		snapshot := loadtest.Snapshot(t, strings.Replace(estate, "./docs/asyncapi.yaml", "'"+address+"'", 1))
		subscribed := len(mustEvent(t, snapshot, "SackFilled").Subscribers) == 1
		if reported := len(snapshot.Findings) == 1; subscribed != found || reported == found {
			t.Errorf("%s: found is %t, want %t; the findings are %v", address, subscribed, found, snapshot.Findings)
		}
	}
}

func TestASchemaInPlaceIsReported(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- catalog-info.yaml --
{apiVersion: backstage.io/v1alpha1, kind: API, metadata: {name: hay}, spec: {type: avro, definition: '{"type": "record"}'}}`)
	if len(snapshot.Findings) != 1 || !strings.Contains(snapshot.Findings[0].Message, "its events are not shown") {
		t.Errorf("got %v", snapshot.Findings)
	}
}

func TestASlipInAnEntityIsReported(t *testing.T) {
	snapshot := loadtest.Snapshot(t, strings.Replace(estate, "spec: {owner: carters,", "spec: {{owner: carters,", 1))
	if len(snapshot.Findings) != 1 || snapshot.Findings[0].File != "barn/catalog-info.yaml" {
		t.Errorf("got %v, want the one syntax error", snapshot.Findings)
	}
}

func TestASlipIsReportedWhereverTheNameStands(t *testing.T) {
	snapshot := loadtest.Snapshot(t, "-- a.yaml --\napiVersion: backstage.io/v1alpha1\nkind: API\nmetadata:\n  tags:\n    - hay\n  name: hay\nspec: [\n")
	if len(snapshot.Findings) != 1 {
		t.Errorf("got %v, want the syntax error", snapshot.Findings)
	}
}

func TestAnEntityThatIsPassedOverForItsKindIsReported(t *testing.T) {
	const group = "-- catalog-info.yaml --\napiVersion: backstage.io/v1alpha1\nkind: Group\nmetadata: {name: millers}\n---\napiVersion: backstage.io/v1alpha1\n"
	for entity, want := range map[string]string{
		"kind: APIs\nspec: {definition: 'asyncapi: 2.6.0'}": "its kind is not API",
		"kind: Service\nspec: {consumesApis: [mill]}":       "its kind is not Component",
		"kind: System\nspec: {owner: millers}":              "",
	} {
		findings := loadtest.Snapshot(t, group+entity+"\nmetadata: {name: barn}\n").Findings
		if want == "" && len(findings) > 0 || want != "" && (len(findings) != 1 || findings[0].Line != 6 || !strings.Contains(findings[0].Message, want)) {
			t.Errorf("%s: the findings are %v, want %q", entity, findings, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(estate)
	f.Fuzz(loadtest.CheckNoReaderFails)
}

func TestADefinitionThatIsACopySpeaksForItsOriginal(t *testing.T) {
	_, content, _ := strings.Cut(millDocument, "asyncapi.yaml --")
	s := loadtest.Snapshot(t, millDocument+"-- dist/asyncapi.yaml --"+content+`
-- backstage/mill.yaml --
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: mill-events}
spec: {type: asyncapi, owner: millers, definition: {$text: ../dist/asyncapi.yaml}}
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata: {name: barn}
spec: {owner: carters, consumesApis: [mill-events]}
`)
	event := s.Event("mill/sack-filled")
	if len(s.Copies) != 1 || event.Contract.Owner.Get().Team != "millers" || len(event.Subscribers) != 1 {
		t.Errorf("got %d copies, the owner %v and %d subscribers", len(s.Copies), event.Contract.Owner.Get(), len(event.Subscribers))
	}
}
