package salesforce_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/salesforce"
	"eventbook/catalog/external/salesforce/salesforcetest"
	"eventbook/catalog/load/loadtest"
)

const objectFile = "-- objects/Kiln_Fired__e/Kiln_Fired__e.object-meta.xml --\n<CustomObject><label>Kiln Fired</label></CustomObject>\n"

func fieldFile(name, fieldType string, required bool) string {
	return fmt.Sprintf("-- objects/Kiln_Fired__e/fields/%s.field-meta.xml --\n<CustomField><type>%s</type><required>%t</required></CustomField>\n", name, fieldType, required)
}

// document returns an AsyncAPI document that sends or receives the event, with a payload.
func document(action, payload string) string {
	return fmt.Sprintf(`-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Kilns, version: 1.0.0}
channels:
  fired: {address: /event/Kiln_Fired__e, messages: {KilnFired: {payload: %s}}}
operations:
  use: {action: %s, channel: {$ref: '#/channels/fired'}}
`, payload, action)
}

var (
	metadata = objectFile + fieldFile("Kiln__c", "Text", true) + fieldFile("Cone__c", "Number", false) + fieldFile("Day__c", "Date", false)

	kiln = salesforcetest.Field("Kiln__c", "string", "Text")
	cone = salesforcetest.Field("Cone__c", "double", "Double")
	day  = salesforcetest.Field("Day__c", "long", "DateOnly")
)

func read(t testing.TB, org *salesforcetest.Org, secret, files string) ([]salesforce.Link, error) {
	t.Helper()
	client, err := salesforce.NewClient(salesforce.Org{URL: org.URL + "/", ClientID: salesforcetest.ClientID, ClientSecret: secret})
	if err != nil {
		t.Fatal(err)
	}
	snapshot := loadtest.Snapshot(t, files)
	state, err := client.Read(t.Context(), salesforce.Names(snapshot))
	if err != nil {
		return nil, err
	}
	return state.AllLinks(snapshot), nil
}

// compared returns the link of a catalog's only platform event.
func compared(t testing.TB, org *salesforcetest.Org, files string) salesforce.Link {
	t.Helper()
	links, err := read(t, org, salesforcetest.ClientSecret+"\n", files)
	if err != nil || len(links) != 1 {
		t.Fatalf("got %d links and the error %v", len(links), err)
	}
	return links[0]
}

func TestAnOrgThatMatchesItsMetadataHasNoDrift(t *testing.T) {
	types := [][3]string{
		{"Text", "string", "Text"}, {"LongTextArea", "string", "StringPlusClob"}, {"Number", "double", "Double"},
		{"Checkbox", "boolean", "Boolean"}, {"Date", "long", "DateOnly"}, {"DateTime", "long", "DateTime"},
	}
	org := salesforcetest.Start(t)
	rapid.Check(t, func(rt *rapid.T) {
		files, name, prefix := objectFile, "Kiln_Fired__e", ""
		if rapid.Bool().Draw(rt, "namespace") {
			files, prefix = files+"-- sfdx-project.json --\n{\"namespace\": \"clay\"}\n", "clay__"
		}
		var live []string
		for i, drawn := range rapid.SliceOfN(rapid.SampledFrom(types), 0, 8).Draw(rt, "types") {
			field := fmt.Sprintf("Field%d__c", i)
			files += fieldFile(field, drawn[0], rapid.Bool().Draw(rt, "required"))
			// Salesforce promises neither a doc nor which fields may be null.
			live = append(live, rapid.SampledFrom([]string{
				salesforcetest.Field(prefix+field, drawn[1], drawn[2]),
				fmt.Sprintf(`{"name": %q, "type": %q}`, prefix+strings.ToLower(field), drawn[1]),
			}).Draw(rt, "form"))
		}
		org.Define(prefix+name, rapid.Permutation(live).Draw(rt, "order")...)
		if link := compared(t, org, files); link.Verdict != registry.Same || link.SchemaID != salesforcetest.SchemaID {
			rt.Fatalf("got %s: %s %s", link.Verdict, link.Reason, registry.ListDifferences(link.Differences))
		}
	})
}

func TestADocumentMayDescribeTheEventAsAnyAPIDeliversIt(t *testing.T) {
	const rest = "{type: object, required: [Kiln__c], additionalProperties: false, properties: {" +
		"Kiln__c: {type: string, enum: [a, b], maxLength: 1}, Cone__c: {type: integer, minimum: 1}, Day__c: {type: string}, ReplayId: {type: string}}}"
	org := salesforcetest.Start(t)
	org.Define("Kiln_Fired__e", kiln, cone, day)
	for name, files := range map[string]string{
		"REST":   document("send", rest),
		"CometD": document("send", "{properties: {channel: {type: string}, data: {properties: {payload: "+rest+"}}}}"),
		"in alternatives": document("send", "{properties: {Kiln__c: {type: string}}, "+
			"oneOf: [{required: [Cone__c], properties: {Cone__c: {type: number}}}, {required: [Day__c], properties: {Day__c: {type: string}}}]}"),
		"a subscriber's share": document("receive", "{properties: {Day__c: {type: string, format: date}}}"),
		"Pub/Sub": document("send", "{schemaFormat: 'application/vnd.apache.avro;version=1.9.0', schema: {type: record, name: Fired, fields: ["+
			"{name: Day__c, type: {type: long, logicalType: timestamp-millis}}, {name: Cone__c, type: ['null', double]}, {name: Kiln__c, type: string}]}}"),
	} {
		if link := compared(t, org, files); link.Verdict != registry.Same {
			t.Errorf("%s: got %s: %s %s", name, link.Verdict, link.Reason, registry.ListDifferences(link.Differences))
		}
	}
}

func TestWhatAnAdministratorChangesIsDrift(t *testing.T) {
	for _, c := range []struct {
		live     []string
		want, at string
	}{
		{[]string{kiln, cone, day, salesforcetest.Field("Glaze__c", "string", "Text")}, "The org has the field Glaze__c (string), which the contract lacks.", "Kiln_Fired__e.object-meta.xml"},
		{[]string{kiln, day}, "The contract has the field Cone__c (number), which the org lacks.", "Cone__c.field-meta.xml"},
		{[]string{kiln, day, salesforcetest.Field("Cone__c", "string", "Text")}, "For the field Cone__c the contract says number, but the org says string.", "Cone__c.field-meta.xml"},
		{[]string{kiln, cone, salesforcetest.Field("Day__c", "long", "DateTime")}, "the org says", "Day__c.field-meta.xml"},
		{[]string{kiln, cone, salesforcetest.Field("Day__c", "string", "Text")}, "the org says", "Day__c.field-meta.xml"},
		{[]string{cone, day, salesforcetest.Field("Kiln__c", "long", "DateTime")}, "the org says", "Kiln__c.field-meta.xml"},
	} {
		org := salesforcetest.Start(t)
		org.Define("Kiln_Fired__e", c.live...)
		findings := salesforce.Findings([]salesforce.Link{compared(t, org, metadata)}, "2030-01-01")
		if len(findings) != 1 || findings[0].Rule != "salesforce-drift" || !strings.Contains(findings[0].Message, c.want) || !strings.HasSuffix(findings[0].File, c.at) {
			t.Errorf("want %q at %s, got %v", c.want, c.at, findings)
		} else {
			t.Log(findings[0].Message)
		}
	}
}

func TestWhatCannotBeComparedIsNeverCalledTheSame(t *testing.T) {
	for name, c := range map[string]struct {
		files   string
		prepare func(*salesforcetest.Org)
		want    registry.Verdict
	}{
		"not deployed": {metadata, func(*salesforcetest.Org) {}, registry.Missing},
		"no access":    {metadata, func(o *salesforcetest.Org) { o.Refuse("Kiln_Fired__e", http.StatusForbidden, "INSUFFICIENT_ACCESS") }, registry.Uncompared},
		"no record":    {metadata, func(o *salesforcetest.Org) { o.Answer("Kiln_Fired__e", http.StatusOK, "<html>") }, registry.Uncompared},
		"a broken field": {
			metadata + "-- objects/Kiln_Fired__e/fields/Glaze__c.field-meta.xml --\n<CustomField>\n",
			func(o *salesforcetest.Org) { o.Define("Kiln_Fired__e", kiln, cone, day) }, registry.Uncompared,
		},
		"other names": {document("send", "{properties: {kilnId: {type: string}}}"), func(o *salesforcetest.Org) { o.Define("Kiln_Fired__e", kiln) }, registry.Uncompared},
	} {
		org := salesforcetest.Start(t)
		c.prepare(org)
		if link := compared(t, org, c.files); link.Verdict != c.want || link.Reason == "" {
			t.Errorf("%s: got %s: %q", name, link.Verdict, link.Reason)
		}
	}
}

func TestOnlyTheLatestReleasedVersionIsCompared(t *testing.T) {
	version := func(number, status, field string) string {
		return fmt.Sprintf("v%s: {name: KilnFired, x-contract: {version: %[1]s.0.0, status: %s}, payload: {properties: {%s: {type: string}}}}", number, status, field)
	}
	versions := strings.Join([]string{version("1", "deprecated", "Old__c"), version("2", "active", "Kiln__c"), version("3", "draft", "Next__c")}, ", ")
	org := salesforcetest.Start(t)
	org.Define("Kiln_Fired__e", kiln)
	links, err := read(t, org, salesforcetest.ClientSecret, strings.Replace(document("send", "{}"), "KilnFired: {payload: {}}", versions, 1))
	if err != nil || !slices.ContainsFunc(links, func(l salesforce.Link) bool { return l.Event.Version() == "2.0.0" && l.Verdict == registry.Same }) {
		t.Fatalf("got %v and the error %v", links, err)
	}
	if findings := salesforce.Findings(links, "2030-01-01"); len(findings) > 0 {
		t.Errorf("got %v", findings)
	}
}

func TestAFailureOfTheWholeOrgNamesItsCause(t *testing.T) {
	org := salesforcetest.Start(t)
	if _, err := read(t, org, "wr0ng-s3cret", metadata); fmt.Sprint(err) != "it refuses the client credentials (invalid_client: invalid client credentials)" {
		t.Errorf("with a wrong secret, got %v", err)
	}
	org.Refuse("Kiln_Fired__e", http.StatusForbidden, "REQUEST_LIMIT_EXCEEDED")
	if _, err := read(t, org, salesforcetest.ClientSecret, metadata); fmt.Sprint(err) != "it answers 403 Forbidden (REQUEST_LIMIT_EXCEEDED)" {
		t.Errorf("past the limit, got %v", err)
	}
	org.Answer("Kiln_Fired__e", http.StatusNotFound, "<html>No such page</html>")
	if _, err := read(t, org, salesforcetest.ClientSecret, metadata); fmt.Sprint(err) != "it answers 404 Not Found" {
		t.Errorf("with a page that is not the API's, got %v", err)
	}
}

func TestSettingsAreCheckedBeforeAnythingIsSent(t *testing.T) {
	for _, org := range []salesforce.Org{
		{URL: "http://example.com", ClientID: "a", ClientSecret: "b"},
		{URL: "https://a:s3cret@example.com", ClientID: "a", ClientSecret: "b"},
		{URL: "https://example.com/lightning/page/home", ClientID: "a", ClientSecret: "b"},
		{URL: "example.com", ClientID: "a", ClientSecret: "b"},
		{URL: "https://example.com", ClientID: "a"},
	} {
		if _, err := salesforce.NewClient(org); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got the error %v", org.URL, err)
		}
	}
}
