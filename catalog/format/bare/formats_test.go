package bare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
)

func TestEventBridgeSchemasAreEvents(t *testing.T) {
	s := loadtest.Snapshot(t, `
-- schemas/yard@GateOpened.yaml --
openapi: 3.0.0
info: {title: GateOpened, version: 1.2.0}
paths: {}
components:
  schemas:
    AWSEvent:
      type: object
      x-amazon-events-detail-type: Gate Opened
      x-amazon-events-source: com.example.yard
      properties: {detail: {$ref: '#/components/schemas/GateOpened'}}
    GateOpened: {type: object, properties: {lane: {type: integer, nullable: true}}}
-- schemas/export.json --
{"$schema": "http://json-schema.org/draft-04/schema#", "title": "Jam", "type": "object",
 "x-amazon-events-detail-type": "Gate Jam", "x-amazon-events-source": "com.example.yard",
 "properties": {"detail": {"type": "object"}}}
-- api/openapi.yaml --
openapi: 3.0.0
components: {schemas: {GateClosed: {type: object, properties: {lane: {type: integer}}}}}
`)
	var got []string
	for _, e := range s.Events {
		rows := e.Fields().Rows
		last := rows[len(rows)-1]
		got = append(got, fmt.Sprintf("%s@%s %s from %s: %s %t", e.ID, e.Version(), e.Contract.Envelope.Type.Get(), e.Contract.Envelope.Source.Get(), last.Path, last.Type.Nullable))
	}
	want := []string{
		"com-example-yard/gate-jam@ Gate Jam from com.example.yard: detail false",
		"com-example-yard/gate-opened@1.2.0 Gate Opened from com.example.yard: detail.lane true",
	}
	if !slices.Equal(got, want) || len(s.Findings)+len(s.Types) > 0 {
		t.Errorf("got %q, %v and %v", got, s.Findings, s.Types)
	}
}

func TestEachFormatThatIsNotReadIsOneFinding(t *testing.T) {
	s := loadtest.Snapshot(t, file("a.raml", "#%RAML 1.0 DataType")+file("b.raml", "#%RAML 1.0")+
		file("build/pom.xsd", "<schema/>")+file("events/gate.thrift", "struct Gate { 1: string id }")+file("events/gate.xml", "<gate/>")+
		file("vendor/x.avdl", "protocol X {}")+file("reading.json", `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object"}`))
	var got []string
	for _, f := range s.Findings {
		format, _, _ := strings.Cut(strings.TrimPrefix(f.Message, "Eventbook does not read "), ",")
		got = append(got, f.File+" "+format)
	}
	if !slices.Equal(got, []string{"a.raml RAML", "events/gate.thrift Thrift"}) || len(s.Events) != 1 || s.Files.Used("b.raml") {
		t.Errorf("got %q and %d events", got, len(s.Events))
	}
}

func TestExportsOfARegistryAreRead(t *testing.T) {
	export := func(name, key, kind, schema string) string {
		return file(name, fmt.Sprintf(`{"version": 3, "schemaType": %q, %q: %q}`, kind, key, schema))
	}
	const envelope = `{"openapi": "3.0.0", "components": {"schemas": {"Lane": {"type": "integer"}, "AWSEvent": {"x-amazon-events-detail-type": "Shut",
		"x-amazon-events-source": "yard", "properties": {"detail": {"$ref": "#/components/schemas/Lane"}}}}}}`
	s := loadtest.Snapshot(t, export("fees-value.json", "schema", "AVRO", record("FeeCharged", "int"))+
		export("refunds-value.json", "schema", "PROTOBUF", `syntax = "proto3"; package pay; message RefundMade { bool full = 1; }`)+
		export("tolls-value.json", "schema", "JSON", `{"title": "TollPaid", "properties": {"a": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"type": "number"}}}`)+
		export("shut.json", "Content", "", envelope)+export("cut.json", "schema", "JSON", `{"properties": `))
	var got []string
	for _, e := range s.Events {
		row := e.Fields().Rows[0]
		validator, _ := e.Message.Payload.Validator()
		got = append(got, fmt.Sprint(e.ID, " ", row.Type.Label(), " ", len(validator.Validate(fmt.Appendf(nil, `{%q: []}`, row.Path)))))
	}
	want := []string{"events/fee-charged int 1", "events/toll-paid number 1", "pay/refund-made bool 1", "yard/shut integer 1"}
	if !slices.Equal(got, want) || len(s.Findings) != 1 || s.Findings[0].File != "cut.json" {
		t.Errorf("got %q and %#v", got, s.Findings)
	}
}

func TestAnEmptyContractIsAFinding(t *testing.T) {
	s := loadtest.Snapshot(t, file("asyncapi.yaml", "# To do")+file("gate.avsc", "")+file("values.yaml", "# No properties yet"))
	if len(s.Findings) != 2 || s.Findings[0].Message != "The file is empty." || s.Findings[1].File != "gate.avsc" {
		t.Errorf("got %#v", s.Findings)
	}
}

func TestTheSchemasOfATemplateAreRead(t *testing.T) {
	envelope := func(name, source string) string {
		return fmt.Sprintf(`{"openapi": "3.0.0", "components": {"schemas": {"Lane": {"type": "integer"}, "AWSEvent": {"x-amazon-events-detail-type": %q, `+
			`"x-amazon-events-source": %q, "properties": {"detail": {"$ref": "#/components/schemas/Lane"}}}}}}`, name, source)
	}
	resource := func(name, content string) string {
		return "  " + name + ":\n    Type: AWS::EventSchemas::Schema\n    Properties:\n      Content: " + content + "\n"
	}
	template := "Resources:\n" + resource("A", "!Sub |\n        "+envelope("Shut", "${Service}")) +
		resource("B", `{"Fn::ToJsonString": `+envelope("Jam", "dock")+"}") + resource("C", `'{"properties": '`)
	s := loadtest.Snapshot(t, file("yard/infra/schemas.yaml", template)+file("quay/all.yaml", template+"  D: {Type: AWS::Lambda::Function}"))
	var got []string
	for _, e := range s.Events {
		validator, _ := e.Message.Payload.Validator()
		got = append(got, fmt.Sprint(e.ID, " ", e.Message.At.Line, " ", e.Fields().Rows[0].Type.Label(), " ", len(validator.Validate([]byte(`{"detail": []}`)))))
	}
	if want := []string{"dock/jam 10 integer 1", "yard/shut 6 integer 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(s.Findings) != 1 || s.Findings[0].Line != 14 || s.Files.Used("quay/all.yaml") {
		t.Errorf("got %v, want the broken schema to be reported, and the other template not to be served", s.Findings)
	}
}
