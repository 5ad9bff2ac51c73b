package cloudevents

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
)

func TestValueFault(t *testing.T) {
	tests := map[string]struct{ good, bad []catalog.JSON }{
		"specversion": {[]catalog.JSON{`"1.0"`}, []catalog.JSON{`"1.0.2"`, `"0.3"`, `1.0`, `null`}},
		"id":          {[]catalog.JSON{`"7"`, `"é"`}, []catalog.JSON{`""`, `7`, `"a\nb"`, `"\u0085"`, `"\uFFFF"`, ``}},
		"source": {
			[]catalog.JSON{`"/depots/hull"`, `"urn:depot:7"`, `"7-12"`, `"https://example.com/a%20b?c#d"`},
			[]catalog.JSON{`""`, `"the depot"`, `"/a%2"`, `"/é"`, `"://x"`},
		},
		"dataschema": {[]catalog.JSON{`"https://example.com/s"`, `null`}, []catalog.JSON{`"/schemas/1"`, `""`}},
		"time": {
			[]catalog.JSON{`"2027-06-30T09:00:00Z"`, `"2016-12-31t23:59:60.5+01:00"`},
			[]catalog.JSON{`"2027-06-30"`, `"2027-02-30T09:00:00Z"`, `"2027-06-30T9:00:00Z"`, `"2027-06-30T09:00:00"`, `1797273727`},
		},
		"datacontenttype": {[]catalog.JSON{`"application/json; charset=utf-8"`}, []catalog.JSON{`"json"`}},
		"retries":         {[]catalog.JSON{`-2147483648`, `true`, `""`, `null`}, []catalog.JSON{`2147483648`, `1.5`, `{}`, `[]`}},
	}
	for name, test := range tests {
		for _, value := range test.good {
			if fault := ValueFault(name, value); fault != "" {
				t.Errorf("%s %s: %s", name, value, fault)
			}
		}
		for _, value := range test.bad {
			if ValueFault(name, value) == "" {
				t.Errorf("%s %s is accepted", name, value)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	var got []string
	for _, v := range Check([]Member{
		{"specversion", `"1.0"`}, {"type", `"parcel.scanned"`}, {"source", `"secret place"`},
		{"traceId", `"7"`}, {"data", `{}`}, {"data_base64", `""`},
	}) {
		if got = append(got, v.Path); strings.Contains(v.Message, "secret") {
			t.Errorf("%q repeats a value", v.Message)
		}
	}
	if diff := cmp.Diff([]string{"id", "source", "traceId", "data_base64"}, got); diff != "" {
		t.Error(diff)
	}
}
