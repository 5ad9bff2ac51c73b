package salesforce_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

const org = `
-- sfdx-project.json --
{"packageDirectories": [{"path": "core", "package": "Kennels"}, {"path": "extra"}]}
-- core/objects/Dog_Fed__e/Dog_Fed__e.object-meta.xml --
<?xml version="1.0" encoding="UTF-8"?>
<CustomObject xmlns="http://soap.sforce.com/2006/04/metadata">
    <description>A dog has had its meal.</description>
    <eventType>HighVolume</eventType>
    <label>Dog Fed</label>
    <publishBehavior>PublishAfterCommit</publishBehavior>
</CustomObject>
-- core/objects/Dog_Fed__e/fields/Keeper__c.field-meta.xml --
<CustomField>
    <complianceGroup>PII;GDPR</complianceGroup>
    <description>Who fed it.</description>
    <length>8</length>
    <required>true</required>
    <type>Text</type>
</CustomField>
-- extra/objects/Dog_Fed__e/fields/Grams__c.field-meta.xml --
<CustomField><type>Number</type></CustomField>
-- core/objects/Dog__c/fields/Breed__c.field-meta.xml --
<CustomField><type>Text</type></CustomField>
-- core/triggers/Restock.trigger --
/* Was: trigger Restock on Other__e (after insert) */
TRIGGER Restock ON dog_fed__e(after insert) {}
-- core/triggers/Audit.trigger --
trigger Audit on Dog_Fed__e (after insert) {}
-- core/triggers/Audit.trigger-meta.xml --
<ApexTrigger><status>Inactive</status></ApexTrigger>
-- core/triggers/Publisher.trigger --
trigger Publisher on Dog__c (after update) { EventBus.publish(new Dog_Fed__e()); }
-- core/flows/Tell_Owner.flow-meta.xml --
<Flow><label>Tell owner</label><status>Active</status>
<start><object>Dog_Fed__e</object><triggerType>PlatformEvent</triggerType></start></Flow>
`

// contractOf returns an AsyncAPI document that sends or receives the event, with some fields.
func contractOf(title, action, properties string) string {
	return fmt.Sprintf(`-- %s.yaml --
asyncapi: 3.0.0
info: {title: %[1]s, version: 1.0.0}
channels:
  meals:
    address: /event/Dog_Fed__e
    messages: {meal: {payload: {type: object, properties: {EventUuid: {type: string}, %[3]s}}}}
operations: {act: {action: %[2]s, channel: {$ref: '#/channels/meals'}}}
`, title, action, properties)
}

func onlyEvent(t *testing.T, archive string) *catalog.Event {
	t.Helper()
	events := loadtest.Snapshot(t, archive).Events
	if len(events) != 1 {
		t.Fatalf("got %d events, want one", len(events))
	}
	return events[0]
}

func subscribers(event *catalog.Event) (ids []string) {
	for _, service := range catalog.ServicesOf(event.Subscribers) {
		ids = append(ids, service.ID)
	}
	return ids
}

func TestAPlatformEventIsReadAcrossPackages(t *testing.T) {
	event := onlyEvent(t, org)
	if event.ID != "kennels/dog-fed-e" || event.Title() != "Dog Fed" || event.Addresses() != "/event/Dog_Fed__e" {
		t.Errorf("got %s, titled %q, on %s", event.ID, event.Title(), event.Addresses())
	}
	if when := event.Contract.PublishedWhen.Get(); !strings.HasPrefix(when, "After the transaction commits") {
		t.Errorf("it is published: %q", when)
	}
	if period := event.Contract.Retention.Period.Get(); period != 72*time.Hour {
		t.Errorf("it is kept for %v, want 72 hours", period)
	}
	keeper := event.Message.Payload.Root().Field("Keeper__c")
	if keeper == nil || !keeper.Required || keeper.Description != "Who fed it." || !keeper.Contract.PersonalData.Get() {
		t.Errorf("Keeper__c is %+v, want it required, described and personal", keeper)
	}
	if grams := event.Message.Payload.Root().Field("Grams__c"); grams == nil || !strings.HasPrefix(grams.At.File, "extra/") {
		t.Errorf("Grams__c is %+v, want it read from the other package", grams)
	}
	if got := subscribers(event); !slices.Equal(got, []string{"restock", "tell-owner"}) {
		t.Errorf("the subscribers are %v, want the active trigger and the flow", got)
	}
	validator := catalog.ValidatorOf(event.Message.Payload)
	for payload, want := range map[string]int{
		`{"Keeper__c":"Ana","Grams__c":null,"CreatedDate":1798761600000}`: 0,
		`{"Keeper__c":"Ana","CreatedDate":"2027-01-01T00:00:00Z"}`:        0,
		`{"Keeper__c":"Far too long a name","Grams__c":"much"}`:           2,
	} {
		if got := validator.Validate([]byte(payload)); len(got) != want {
			t.Errorf("%s gives %v, want %d violations", payload, got, want)
		}
	}
}

func TestADocumentOnTheChannelIsTheSameEvent(t *testing.T) {
	document := contractOf("Feeding", "send", "Keeper__c: {type: integer}, Bowl__c: {type: string}")
	event := onlyEvent(t, org+document)
	if alone := onlyEvent(t, document); event.ID != alone.ID || event.Pin() != alone.Pin() {
		t.Errorf("the metadata turns %s+%s into %s+%s", alone.ID, alone.Pin(), event.ID, event.Pin())
	}
	if event.Contract.PublishedWhen == nil || len(event.Subscribers) != 2 {
		t.Errorf("the event lacks the metadata's promise or subscribers: %v, %v", event.Contract.PublishedWhen, subscribers(event))
	}
	var messages string
	for _, finding := range event.Findings {
		messages += finding.Message + "\n"
	}
	for _, want := range []string{"Keeper__c is integer here, but string", "has no field Bowl__c", "lacks the field Grams__c"} {
		if len(event.Findings) != 3 || !strings.Contains(messages, want) {
			t.Errorf("the findings are\n%swant three, and %q among them", messages, want)
		}
	}
}

func TestASubscribersDocumentMayLeaveFieldsOut(t *testing.T) {
	event := onlyEvent(t, org+contractOf("Vet", "receive", "Grams__c: {type: integer}"))
	if event.ID != "kennels/dog-fed-e" || !slices.Contains(subscribers(event), "vet") || len(event.Findings) > 0 {
		t.Errorf("got %s with the subscribers %v and the findings %v", event.ID, subscribers(event), event.Findings)
	}
}

func TestABrokenFieldFileLeavesAHole(t *testing.T) {
	event := onlyEvent(t, strings.Replace(org, "<type>Number</type>", "<type>Number", 1))
	if grams := event.Message.Payload.Root().Field("Grams__c"); grams == nil || grams.Type.Kind != catalog.KindUnresolved {
		t.Errorf("Grams__c is %+v, want it unresolved", grams)
	}
	if len(event.Findings) == 0 || event.Findings[0].Rule != catalog.RuleSyntax {
		t.Errorf("got %v, want the syntax error", event.Findings)
	}
}

func TestTheMetadataFormatAndANamespace(t *testing.T) {
	event := onlyEvent(t, `
-- own/sfdx-project.json --
{"name": "Kennels", "namespace": "ken"}
-- own/objects/Walked__e.object --
<CustomObject><fields><fullName>Far__c</fullName><label>Beyond the park</label><type>Checkbox</type></fields></CustomObject>
-- own/triggers/Count.trigger --
trigger Count /* walks */ on KEN__walked__e // all of them
(after insert) {}
-- own/flows/Praise.flow --
<Flow><start><object>Walked__e</object></start></Flow>
-- own/flows/Scold.flow --
<Flow><status>Active</status><start><object>Walked__e</object></start></Flow>
-- own/flowDefinitions/Scold.flowDefinition --
<FlowDefinition><activeVersionNumber>0</activeVersionNumber></FlowDefinition>
-- other/objects/ken__Walked__e/fields/Wet__c.field-meta.xml --
<CustomField><type>Checkbox</type></CustomField>
`)
	if got := subscribers(event); event.Addresses() != "/event/ken__Walked__e" || !slices.Equal(got, []string{"count", "praise"}) {
		t.Errorf("got %s with the subscribers %v", event.Addresses(), got)
	}
	root := event.Message.Payload.Root()
	if far := root.Field("ken__Far__c"); far == nil || far.Description != "Beyond the park" || root.Field("Wet__c") == nil {
		t.Errorf("got %+v, want each field with the namespace of its own project", root.Fields)
	}
}

func TestADocumentMayHaveTheFieldsInAnEnvelope(t *testing.T) {
	const fields = "{properties: {Keeper__c: {type: string}, Grams__c: {type: boolean}}}"
	for _, properties := range []string{"payload: " + fields, "data: " + fields, "data: {properties: {payload: " + fields + "}}"} {
		findings := onlyEvent(t, org+contractOf("Feeding", "send", properties)).Findings
		if len(findings) != 1 || !strings.Contains(findings[0].Message, "Grams__c is boolean here") {
			t.Errorf("%s gives %v, want only the wrong type", properties, findings)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(org + contractOf("Feeding", "send", "Keeper__c: {type: string}"))
	f.Fuzz(loadtest.CheckNoReaderFails)
}

func TestFlowsWithOneLabelAreTwoSubscribers(t *testing.T) {
	event := onlyEvent(t, org+`-- core/flows/Tell_Vet.flow-meta.xml --
<Flow><label>Tell owner</label><start><object>Dog_Fed__e</object></start></Flow>`)
	if got := subscribers(event); !slices.Equal(got, []string{"restock", "tell-owner", "tell-vet"}) {
		t.Errorf("the subscribers are %v, want the trigger and both flows", got)
	}
}

func TestAProjectWithNoNameIsCalledAfterTheEventsPackage(t *testing.T) {
	const event = "-- b/objects/Bark__e/Bark__e.object-meta.xml --\n<CustomObject><label>Bark</label></CustomObject>\n"
	for settings, want := range map[string]string{
		`{"packageDirectories": [{"path": "a", "package": "Tools"}, {"path": "./b/", "package": "Kennels"}]}`: "kennels",
		`{"packageDirectories": [{"path": "a", "package": "Tools"}, {"path": "b"}]}`:                          "tools",
		`{"namespace": "dogs"}`: "dogs",
	} {
		if got := loadtest.Snapshot(t, event+"-- sfdx-project.json --\n"+settings).Events[0].Service.ID; got != want {
			t.Errorf("%s gives the service %s, want %s", settings, got, want)
		}
	}
}

func TestTheVersionsOfAFlowAreOneSubscriber(t *testing.T) {
	const flow = "<Flow><start><object>Walked__e</object></start></Flow>\n"
	event := onlyEvent(t, "-- objects/Walked__e.object --\n<CustomObject><label>Walked</label></CustomObject>\n"+
		"-- flows/Praise-1.flow --\n"+flow+"-- flows/Praise-2.flow --\n"+flow+"-- flows/Scold-1.flow --\n"+flow+
		"-- flowDefinitions/Scold.flowDefinition --\n<FlowDefinition><activeVersionNumber>2</activeVersionNumber></FlowDefinition>\n")
	if got := slices.Compact(subscribers(event)); !slices.Equal(got, []string{"praise"}) {
		t.Errorf("got %v", got)
	}
}
