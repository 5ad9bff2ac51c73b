package backstage_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/web"
	"eventbook/web/webtest"
)

// entity is what testdata/validate.cjs prints of one.
type entity struct {
	Ref, Owner, Definition    string
	Provides, Consumes, Links []string
}

// validated returns the entities of a file by their references, once Backstage's own library has accepted them.
func validated(t *testing.T, portal *webtest.Portal, file string) map[string]entity {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), webtest.Program(t, "node"), "testdata/validate.cjs")
	cmd.Env = append(os.Environ(), "NODE_PATH="+strings.TrimSuffix(webtest.AssetPath(t, "node_modules/@backstage"), "@backstage"))
	cmd.Stdin, cmd.Stderr = strings.NewReader(portal.Page("/backstage/"+file).Body), t.Output()
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("Backstage refuses %s: %v", file, err)
	}
	var list []entity
	if err := json.Unmarshal(printed, &list); err != nil {
		t.Fatal(err)
	}
	entities := map[string]entity{}
	for _, each := range list {
		if _, twice := entities[each.Ref]; twice {
			t.Errorf("%s is there twice", each.Ref)
		}
		entities[each.Ref] = each
	}
	return entities
}

func TestTheSampleIsAWholeCatalog(t *testing.T) {
	portal := webtest.Sample(t)
	entities, groups := validated(t, portal, "catalog-info.yaml"), validated(t, portal, "groups.yaml")
	billing := entities["component:default/billing"]
	if !slices.Equal(billing.Provides, []string{"api:default/billing-events"}) || !slices.Contains(billing.Consumes, "api:default/depot-events") {
		t.Errorf("billing provides %q and consumes %q", billing.Provides, billing.Consumes)
	}
	for ref, each := range entities {
		// The sample's own catalog-info.yaml names the group fleet, so Backstage has that one already.
		if written := groups[each.Owner].Ref != ""; written == (each.Owner == "group:default/fleet") {
			t.Errorf("%s has the owner %s, and whether that group is written is %t", ref, each.Owner, written)
		}
		for _, api := range slices.Concat(each.Provides, each.Consumes) {
			if entities[api].Ref == "" {
				t.Errorf("%s refers to %s, which is not there", ref, api)
			}
		}
		portal.Page(strings.TrimPrefix(each.Links[0], portal.URL))
	}
	definition := loadtest.Snapshot(t, "-- asyncapi.yaml --\n"+entities["api:default/billing-events"].Definition)
	if invoice := definition.Event("billing/invoice-issued"); invoice == nil || len(invoice.Publishers) != 1 || len(definition.Findings) > 0 {
		t.Errorf("the definition does not send the invoice, or has findings: %v", definition.Findings)
	}
}

// service returns an AsyncAPI document that sends or receives one message.
func service(folder, title, action, message string) string {
	return "-- " + folder + "/asyncapi.yaml --\nasyncapi: 3.0.0\ninfo: {title: " + title + ", version: '1.10', tags: [{name: C++ / Größe}]}\n" +
		"channels: {main: {address: " + message + ", messages: {" + message + ": {payload: {type: object}}}}}\n" +
		"operations: {main: {action: " + action + ", channel: {$ref: '#/channels/main'}}}\n"
}

func TestBackstagesOwnEntitiesAreNotRepeated(t *testing.T) {
	portal := webtest.Serve(t, service("mill", "Mill", "send", "SackFilled")+service("bakery", "Bakery", "receive", "SackFilled")+
		service("oven", "Oven", "send", "LoafBaked")+service("shop", "Shop", "send", "LoafSold")+`
-- mill/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: Flour, namespace: farm}
spec: {type: asyncapi, owner: millers, definition: {$text: ./asyncapi.yaml}}
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata: {name: windmill, namespace: farm}
spec: {owner: millers, providesApis: [flour]}
-- oven/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: Component
metadata: {name: hot-box}
spec: {owner: 'group:town/bakers'}
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata: {name: bakers, namespace: town}
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: shop-events}
spec: {type: grpc, owner: bakers, definition: nothing to do with the shop}
`, web.Options{})
	entities := validated(t, portal, "catalog-info.yaml")
	shopAPI := entities["component:default/shop"].Provides[0]
	if !strings.HasPrefix(shopAPI, "api:default/shop-events-") {
		t.Errorf("the shop provides %s, want a name that Backstage does not have yet", shopAPI)
	}
	if got := entities["component:default/bakery"].Consumes; !slices.Equal(got, []string{"api:farm/flour"}) {
		t.Errorf("the bakery consumes %q, want Backstage's own API", got)
	}
	if got := entities["api:default/oven-events"].Owner; got != "group:town/bakers" {
		t.Errorf("the oven's API has the owner %q, want Backstage's own group", got)
	}
	for ref := range entities {
		if !slices.Contains([]string{"component:default/bakery", "component:default/shop", "api:default/oven-events", shopAPI}, ref) {
			t.Errorf("%s repeats one of Backstage's own", ref)
		}
	}
	if groups := validated(t, portal, "groups.yaml"); len(groups) > 0 {
		t.Errorf("these groups repeat Backstage's own: %v", groups)
	}
}

func TestAnyNameBecomesOneThatBackstageTakes(t *testing.T) {
	long := strings.Repeat("very long ", 9)
	titles := []string{"入荷", "出荷", "Größe", "Grosse", "'123'", "'null'", "'1e3'", `"a\n---\n$text: b"`, long + "one", long + "two"}
	var files strings.Builder
	for i, title := range titles {
		letter := string(rune('a' + i))
		files.WriteString(service(letter, title, "send", "Sent"+letter))
	}
	if entities := validated(t, webtest.Serve(t, files.String(), web.Options{}), "catalog-info.yaml"); len(entities) != 2*len(titles) {
		t.Errorf("got %d entities, want a component and an API for each of %d services", len(entities), len(titles))
	}
}
