package change_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/check/change"
	"eventbook/catalog/load/loadtest"
)

// A generated catalog marks some values with another that they can be edited
// to: «old!new» must fail the review, and «old?new» must be listed and pass.
var editMark = regexp.MustCompile(`«([^«»!?]*)([!?])([^«»]*)»`)

// generator writes catalogs in every format from random parts.
type generator struct{ *rapid.T }

func (g generator) pick(options ...string) string {
	return rapid.SampledFrom(options).Draw(g.T, "part")
}

// some returns one or more of the options, joined.
func (g generator) some(separator string, options ...string) string {
	return strings.Join(rapid.SliceOfNDistinct(rapid.SampledFrom(options), 1, 4, rapid.ID).Draw(g.T, "parts"), separator)
}

func (g generator) jsonSchema() string {
	return `{"type": "object", "x-team": "«north?south»", "required": ["id"], "properties": {"id": {"type": "«string!integer»"}, ` + g.some(", ",
		`"weight": {"type": "integer", "maximum": «90!900», "x-unit": "«grams?ounces»"}`,
		`"state": {"enum": ["open", "«shut!ajar»"], "description": "«Of the gate?Of the door»"}`,
		`"«site!yard»": {"type": "string", "pattern": "«^[a-z]+$!^[0-9]+$»", "examples": ["«dock?quay»"]}`,
		`"point": {"type": "array", "items": [{"type": "number", "title": "«lat?lon»"}, {"type": "«number!string»"}]}`,
		`"lines": {"type": "array", "items": {"type": "object", "properties": {"sku": {"type": "string", "format": "«uuid!email»", "$comment": "«ours?theirs»"}}}}`,
		`"pay": {"discriminator": "«method!kind»", "oneOf": [{"properties": {"method": {"const": "«card!cash»"}}, "required": ["method"]}, {"type": "string"}]}`,
		`"fee": {"x-unit": "«cents?euros»", "allOf": [{"x-unit": "«net?gross»", "properties": {"sum": {"type": "«integer!string»"}}}, {"properties": {"sum": {"title": "«Sum?Total»"}}}]}`,
		`"code": {"type": "string", "not": {"const": "«none!void»"}}`,
	) + `}}`
}

func (g generator) avroSchema(name string) string {
	return `{"type": "record", "name": "` + name + `", "namespace": "«yard!dock»", "team": "«north?south»", "fields": [{"name": "id", "type": "«string!long»"}, ` + g.some(", ",
		`{"name": "at", "type": {"type": "long", "logicalType": "«timestamp-millis!timestamp-micros»"}, "doc": "«When seen?When sent»"}`,
		`{"name": "state", "type": {"type": "enum", "name": "State", "symbols": ["OPEN", "«SHUT!AJAR»"]}}`,
		`{"name": "«site!yard»", "type": ["null", "string"], "default": null, "unit": "«code?name»"}`,
		`{"name": "hash", "type": {"type": "fixed", "name": "Hash", "size": «16!32»}}`,
		`{"name": "tons", "type": "int", "default": «0?1», "order": "«ascending!descending»"}`,
	) + `]}`
}

func (g generator) protobufFile(name string) string {
	return "syntax = \"proto3\";\npackage yard;\noption java_package = \"«org.yard?org.dock»\";\nmessage " + name + " {\n  «string!int64» id = 1;\n  " + g.some("\n  ",
		"// «Counted at the gate.?Counted on board.»\n  int32 tons = «2!12»;",
		"State state = 3;\n  enum State { STATE_UNSPECIFIED = 0; «STATE_OPEN!STATE_AJAR» = 1; }",
		"repeated string «sites!yards» = 4 [(yard.unit) = \"«code?name»\"];",
		"map<string, «int32!string»> counts = 5;",
	) + "\n}\n" + g.pick("", "enum Unused { UNUSED_UNSPECIFIED = 0; «UNUSED_ONE!UNUSED_TWO» = 1; }\n", "message Spare { «bool!string» late = 1; }\n")
}

func (g generator) channelBindings() string {
	return g.some(", ",
		"kafka: {topic: «scans.v1!scans.v2», replicas: «3?5», topicConfiguration: {retention.bytes: «9000!90», segment.ms: «60!70»}}",
		"amqp: {exchange: {name: «yard!dock», type: «topic!fanout», durable: «true!false», vhost: «/prod!/test»}}",
		"sqs: {queue: {name: «scans!seen», fifoQueue: «true!false», visibilityTimeout: «30?60», x-cost: «low?high»}}",
		"sns: {name: «scans!seen», ordering: {type: «FIFO!standard»}, tags: {team: «north?south»}}",
		"googlepubsub: {messageRetentionDuration: «600s!60s», labels: {team: «north?south»}}",
		"pulsar: {namespace: «prod!test», retention: {time: «60?600»}}",
		"ws: {query: {type: object, properties: {token: {type: «string!integer»}}}}",
		"carrier-pigeon: {loft: «east!west»}")
}

func (g generator) messageKeys() string {
	return g.some(", ",
		"contentType: «application/json!application/cbor»",
		"correlationId: {location: '«$message.header#/trace!$message.header#/span»', description: «Per trip?Per leg»}",
		"bindings: {kafka: {key: {type: object, properties: {no: {type: «string!integer», description: «The parcel?The pallet»}}}}}",
		"headers: {type: object, properties: {trace: {type: «string!integer»}}}",
		"summary: «Seen?Scanned», tags: [{name: «depot?yard», description: «Ours?Theirs»}]",
		"externalDocs: {url: 'https://example.com/«a?b»'}, x-cost: «low?high»",
		"examples: [{name: «first?second», payload: {id: «a?b»}}]",
		"x-contract: {meaning: «Scanned at a gate!Scanned anywhere», retention: {period: «7d!1d»}}")
}

// payload returns a message's payload, and the files that it refers to.
func (g generator) payload() (payload, files string) {
	switch g.pick("inline", "json", "avro", "protobuf", "xsd") {
	case "json":
		return "{$ref: scan.schema.json}", "-- depot/scan.schema.json --\n" + g.jsonSchema() + "\n"
	case "avro":
		return "{$ref: scan.avsc}", "-- depot/scan.avsc --\n" + g.avroSchema("Scan") + "\n"
	case "protobuf":
		return "{$ref: scan.proto}", "-- depot/scan.proto --\n" + g.protobufFile("Scan")
	case "xsd":
		return "{$ref: scan.xsd}", "-- depot/scan.xsd --\n<schema><element name=\"id\" type=\"«string!int»\"/></schema>\n"
	}
	return g.jsonSchema(), ""
}

func (g generator) unusedComponents() string {
	return g.some("\n  ",
		"schemas: {Spare: "+g.jsonSchema()+"}",
		"messages: {Spare: {title: «Spare?Extra», contentType: «text/plain!text/csv», payload: "+g.jsonSchema()+"}}",
		"parameters: {bay: {location: '«$message.payload#/bay!$message.payload#/row»', description: «A bay?A row»}}",
		"messageBindings: {spare: {amqp: {contentEncoding: «gzip!zstd»}}}")
}

func (g generator) asyncAPI3() string {
	payload, files := g.payload()
	return fmt.Sprintf(`-- depot/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Depot, version: 1.0.«0?1», description: «Sorts parcels?Stores parcels», license: {name: «MIT?ISC»}}
servers:
  live: {host: «a?b».example.com, pathname: /«v1!v2», protocol: «amqp!mqtt», security: [{type: «plain!scramSha256», description: «Ask us?Ask them»}]}
channels:
  scans:
    address: depot.«scans!seen».{site}
    title: «Scans?Sightings»
    parameters: {site: {enum: [north, «south!east»], description: «A site?A yard»}}
    bindings: {%s}
    messages:
      scanned: {name: ParcelScanned, payload: %s, %s}
operations:
  send: {action: send, summary: «Tell?Say», channel: {$ref: '#/channels/scans'}, bindings: {mqtt: {qos: «1!0»}}}
components:
  %s
%s`, g.channelBindings(), payload, g.messageKeys(), g.unusedComponents(), files)
}

func (g generator) asyncAPI2() string {
	payload, files := g.payload()
	return fmt.Sprintf(`-- depot/asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Depot, version: 1.0.0, x-audience: «internal?public»}
servers:
  live: {url: 'amqp://«a?b».example.com/«prod!test»', protocol: amqp, security: [{login: [«read!write»]}]}
channels:
  depot.«scans!seen».{site}:
    parameters: {site: {schema: {type: «integer!boolean»}}}
    bindings: {%s}
    subscribe:
      operationId: «tell?say»
      message: {$ref: '#/components/messages/ParcelScanned'}
components:
  securitySchemes: {login: {type: openIdConnect, openIdConnectUrl: 'https://example.com/«one!two»'}}
  messageTraits: {common: {%s}}
  messages:
    ParcelScanned: {payload: %s, traits: [{$ref: '#/components/messageTraits/common'}]}
%s`, g.channelBindings(), g.messageKeys(), payload, files)
}

// bareSchemas writes events and shared types, which must be reviewed alike.
func (g generator) bareSchemas() string {
	folder, name := g.pick("events", "common", "tools/config"), g.pick("ParcelScanned", "Money")
	return g.some("",
		"-- "+folder+"/"+name+".schema.json --\n"+g.jsonSchema()+"\n",
		"-- avro/"+folder+"/"+name+".avsc --\n"+g.avroSchema(name)+"\n",
		"-- topics/scans-key.avsc --\n"+g.avroSchema("ScanKey")+"\n-- topics/scans-value.avsc --\n"+g.avroSchema("Scan")+"\n",
		"-- proto/"+folder+"/parcel.proto --\n"+g.protobufFile(name))
}

func (g generator) eventCatalog() string {
	return `-- services/Depot/index.md --
---
id: Depot
version: 1.0.0
summary: «Sorts parcels?Stores parcels»
sends: [{id: ParcelScanned}]
repository: {language: «Go?Rust»}
---
It is «open?shut» at night.
-- events/ParcelScanned/index.md --
---
id: ParcelScanned
version: 1.0.0
summary: «Seen?Scanned»
badges: [{content: «New?Old»}]
channels: [{id: scans}]
schemaPath: schema.json
---
Sent at the «gate?door».
-- channels/scans/index.md --
---
id: scans
version: 1.0.0
address: depot.«scans!seen»
---
-- events/ParcelScanned/schema.json --
` + g.jsonSchema() + "\n" + g.pick("", "-- events/ParcelScanned/schema.avsc --\n"+g.avroSchema("Scan")+"\n")
}

func (g generator) openAPI() string {
	return `-- lifts/openapi.yaml --
openapi: 3.1.0
info: {title: Lifts, version: 1.0.0}
servers: [{url: 'https://«a?b».example.com'}]
security: [{signature: []}]
components:
  securitySchemes: {signature: {type: apiKey, in: header, name: «X-Signature!X-Seal»}}
  schemas: {List: {type: object, properties: {lifts: {type: «array?string»}}}}
paths:
  /lifts: {get: {responses: {'200': {content: {application/json: {schema: {$ref: '#/components/schemas/List'}}}}}}}
webhooks:
  lift.stopped:
    «post!put»:
      summary: «Stopped?Halted»
      parameters:
        - {name: X-Attempt, in: header, required: «false?true», schema: {type: «integer!boolean»}}
        - {name: token, in: query, description: «Ours?Theirs», schema: {type: «integer!boolean»}}
      responses: {'200': {description: «Taken?Accepted»}}
      requestBody: {content: {application/json: {schema: ` + g.jsonSchema() + `}}}
`
}

func (g generator) avroIDL() string {
	return "-- events/yard.avdl --\n@namespace(\"yard\")\nprotocol Yard {\n  record " + g.pick("ParcelScanned", "Money") + " {\n    «string!long» id;\n    " + g.some("\n    ",
		"/** «Counted at the gate?Counted on board» */ int tons = «0?1»;", "union { null, string } «site!yard» = null;", "array<«int!string»> weights;") + "\n  }\n}\n"
}

func (g generator) salesforce() string {
	return `-- objects/Dog_Fed__e/Dog_Fed__e.object-meta.xml --
<CustomObject><label>Dog Fed</label><pluralLabel>«Meals?Feedings»</pluralLabel><deploymentStatus>«Deployed!InDevelopment»</deploymentStatus><publishBehavior>«PublishAfterCommit!PublishImmediately»</publishBehavior></CustomObject>
-- objects/Dog_Fed__e/fields/Grams__c.field-meta.xml --
<CustomField><label>«Grams?Weight»</label><precision>«5!9»</precision><scale>«0!2»</scale><required>«true!false»</required><type>«Number!Text»</type></CustomField>
-- triggers/Restock.trigger --
trigger Restock on Dog_Fed__e (after insert) { «order?count»(); }
`
}

func (g generator) backstage() string {
	return g.asyncAPI3() + `-- depot/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: depot-events, annotations: {example.com/board: «north?south»}}
spec: {type: asyncapi, lifecycle: production, owner: «sorters?carters», definition: {$text: ./asyncapi.yaml}}
`
}

func (g generator) catalog() string {
	formats := map[string]func() string{
		"AsyncAPI 3": g.asyncAPI3, "AsyncAPI 2": g.asyncAPI2, "bare schemas": g.bareSchemas, "EventCatalog": g.eventCatalog,
		"OpenAPI": g.openAPI, "Avro IDL": g.avroIDL, "Salesforce": g.salesforce, "Backstage": g.backstage,
	}
	return formats[g.pick(slices.Sorted(maps.Keys(formats))...)]()
}

func unmarked(text string) string { return editMark.ReplaceAllString(text, "$1") }

func messagesOf(report *change.Report) string {
	var lines []string
	for _, c := range changesOf(report) {
		lines = append(lines, fmt.Sprint(c.At, " ", c.Class, " ", c.Kind, ": ", c.Message))
	}
	return strings.Join(lines, "\n")
}

func TestAnEditFailsExactlyWhereAMachineActsOnIt(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		marked := generator{r}.catalog()
		before := loadtest.Snapshot(t, unmarked(marked))
		marks := editMark.FindAllStringSubmatchIndex(marked, -1)
		for _, at := range rapid.SliceOfN(rapid.SampledFrom(marks), 3, 3).Draw(r, "edits") {
			mark, mustFail, replacement := marked[at[0]:at[1]], marked[at[4]] == '!', marked[at[6]:at[7]]
			after := unmarked(marked[:at[0]] + replacement + marked[at[1]:])
			report := change.Compare(before, loadtest.Snapshot(t, after), today)
			if report.Counts.Total() == 0 {
				r.Fatalf("the edit %s is not listed, in\n%s", mark, after)
			}
			if report.Failed() != mustFail {
				r.Fatalf("the edit %s gives\n%s\nin\n%s", mark, messagesOf(report), after)
			}
		}
	})
}

var editableWord = regexp.MustCompile(`(?m)^-- .* --$|[\pL\pN]+`)

func TestNoEditOfAnyWordGoesUnseen(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := unmarked(generator{r}.catalog())
		before := loadtest.Snapshot(t, text)
		words := slices.DeleteFunc(editableWord.FindAllStringIndex(text, -1), func(at []int) bool { return text[at[0]] == '-' })
		for _, at := range rapid.SliceOfN(rapid.SampledFrom(words), 3, 3).Draw(r, "edits") {
			after := text[:at[1]] + "7" + text[at[1]:]
			if report := change.Compare(before, loadtest.Snapshot(t, after), today); report.Counts.Total() == 0 {
				r.Fatalf("the edit to %s7 is not listed, in\n%s", text[at[0]:at[1]], after)
			}
		}
	})
}

func TestLayoutIsNoChange(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		before := unmarked(generator{r}.catalog())
		after := strings.NewReplacer(`", "`, `",   "`, " = ", "=", "-- depot/", "-- hub/depot/", "\nchannels:\n", "\n\n# Where to listen.\nchannels:\n").Replace(before)
		if report := compare(t, before, after); report.Counts.Total() > 0 {
			r.Fatalf("got\n%s\nfor\n%s", messagesOf(report), after)
		}
	})
}
