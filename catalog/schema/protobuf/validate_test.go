package protobuf_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/schema/protobuf"
)

func validatorOf(t testing.TB, s *protobuf.Schema) catalog.Validator {
	t.Helper()
	validator, _ := s.Validator()
	if validator == nil {
		t.Fatalf("no validator: %v", s.Findings())
	}
	return validator
}

func summary(violations []catalog.Violation) string {
	var parts []string
	for _, violation := range violations {
		parts = append(parts, violation.Path+":"+violation.Rule)
	}
	return strings.Join(parts, " ")
}

func TestValidateFollowsJSONMapping(t *testing.T) {
	validator := validatorOf(t, parse(parcel))
	for members, want := range map[string]string{
		`"at":"2027-01-02T03:04:05.5+01:00","wait":"1.5s","weight":"12","pallets":"9007199254740993","photo":null`: "",
		`"sizes":["SMALL",1,7],"stops":{"-1":{}},"fragile":true,"extra":{"a":[null]},"ratio":"NaN","photo":"-_8"`:  "",
		`"detail":{"@type":"example.com/x","a":1},"due":{"year":2027},"inner":null`:                                "",

		`"at":"secret","wait":"secret","sizes":["secret",null]`: "at:format wait:format sizes[0]:enum sizes[1]:type",
		`"weight":-1,"pallets":1.5,"ratio":1e39`:                "weight:minimum pallets:type ratio:type",
		`"weight":30001,"fragile":"secret","photo":"secret!"`:   "weight:maximum fragile:type photo:format",
		`"pallets":1,"photo":""`:                                "photo:oneOf",
		`"parcel_id":"ab","other":"secret"`:                     "parcelId:duplicate other:additionalProperties",
		`"stops":{"first":{"code":1}},"sizes":{},"extra":[]`:    "stops:type stops.first.code:type sizes:type extra:type",
		`"inner":{"inner":{"parcel_id":"secret secret"}}`:       "inner.inner.parcel_id:maxLength inner.parcel_id:required",
		`"detail":{"a":1}`:                                      "detail.@type:required",
		`"at":secret`:                                           ":syntax",
	} {
		violations := validator.Validate([]byte(`{"parcelId":"ab",` + members + `}`))
		if got := summary(violations); got != want {
			t.Errorf("%s gives %q, want %q", members, got, want)
		}
		for _, violation := range violations {
			if strings.Contains(violation.Message, "secret") {
				t.Errorf("%v repeats the value", violation)
			}
		}
	}
}

func TestValidateAppliesFieldRules(t *testing.T) {
	const rule = "(buf.validate.field)."
	for _, c := range []struct{ source, payload, want string }{
		{`message M { required int32 a = 1; }`, `{"a":null}`, "a:required"},
		{`message M { optional E a = 1; } enum E { A = 1; }`, `{"a":2}`, "a:enum"},
		{`message M { extensions 10 to 20; }`, `{"[p.extra]":1}`, ""},
		{`edition = "2023"; message M { int32 a = 1 [features.field_presence = LEGACY_REQUIRED]; }`, `{}`, "a:required"},
		{proto3 + `message M { int32 a = 1 [json_name = "b"]; }`, `{"b":1}`, ""},
		{proto3 + `message M { string a = 1 [` + rule + `string = {in: ["x", "y"], pattern: "^x"}]; }`, `{"a":"z"}`, "a:pattern a:enum"},
		{proto3 + `message M { repeated double a = 1 [` + rule + `repeated = {min_items: 2, items: {double: {gt: 0}}}]; }`, `{"a":[0]}`, "a:minItems a[0]:exclusiveMinimum"},
		{proto3 + `message M { bytes a = 1 [(validate.rules).bytes.len = 2]; }`, `{"a":"AQID"}`, "a:maxLength"},
		{proto3 + `message M { int32 a = 1 [` + rule + `int32 = {lt: 3, gte: 9}]; }`, `{"a":1}`, ""},
		{proto3 + `message M { string a = 1 [` + rule + `ignore = IGNORE_IF_ZERO_VALUE, ` + rule + `string.len = 2]; }`, `{"a":""}`, ""},
	} {
		if got := summary(validatorOf(t, parse(c.source)).Validate([]byte(c.payload))); got != c.want {
			t.Errorf("%s gives %q, want %q", c.source, got, c.want)
		}
	}
}

func BenchmarkValidate(b *testing.B) {
	validator := validatorOf(b, parse(parcel))
	payload := []byte(`{"parcelId":"P-20417","at":"2027-01-02T03:04:05Z","weight":1250,"pallets":"2","sizes":["SMALL","LARGE"],
		"stops":{"1":{"code":"CPH-02"},"2":{"code":"GOT-07"},"3":{"code":"MMX-01"}},"fragile":true,
		"due":{"year":2027,"month":1,"day":9},"wait":"90s","extra":{"carrier":"northbound"},"ratio":0.25}`)
	for b.Loop() {
		if violations := validator.Validate(payload); violations != nil {
			b.Fatal(violations)
		}
	}
}
