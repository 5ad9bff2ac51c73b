package avro_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
)

func TestResolutionRules(t *testing.T) {
	field := func(typ string) string { return recordOf(`{"name":"a","type":` + typ + `}`) }
	enum := func(rest string) string { return field(`{"type":"enum","name":"E",` + rest + `}`) }
	site := func(typ string) string {
		return recordOf(`{"name":"from","type":{"type":"record","name":"S","fields":[{"name":"n","type":"` + typ + `"}]}},
			{"name":"via","type":{"type":"array","items":["null","S"]}},{"name":"next","type":["null","R"]}`)
	}
	for _, c := range []struct {
		name, writer, reader string
		// paths is empty where the reader reads everything.
		paths   string
		witness catalog.JSON
	}{
		{"promotion", site("int"), site("double"), "", ""},
		{"narrowing, at each use", site("long"), site("int"), "from.n via[].n", `{"from":{"n":1},"via":[],"next":null}`},
		{"field added with a default", recordOf(""), field(`"int","default":0`), "", ""},
		{"field added without one", recordOf(""), field(`["null","int"]`), "a", `{}`},
		{"field added with a bad one", recordOf(""), field(`"int","default":"x"`), "a", ""},
		{"field removed", field(`"int"`), recordOf(""), "", ""},
		{"field alias", field(`"int"`), recordOf(`{"name":"b","aliases":["a"],"type":"long"}`), "", ""},
		{"symbol removed", enum(`"symbols":["A","B"]`), enum(`"symbols":["A"]`), "a", `{"a":"B"}`},
		{"enum default", enum(`"symbols":["A","B"]`), enum(`"symbols":["A"],"default":"A"`), "", ""},
		{"null no longer allowed", field(`["null","int"]`), field(`"int"`), "a", `{"a":null}`},
		{"branch removed", field(`["int","string"]`), field(`["null","long"]`), "a", `{"a":{"string":"text"}}`},
		{"map values", field(`{"type":"map","values":"long"}`), field(`{"type":"map","values":"int"}`), "a{}", `{"a":{"key":1}}`},
		{"renamed", field(`{"type":"fixed","name":"F","size":1}`), field(`{"type":"fixed","name":"G","size":1}`), "a", `{"a":"\u0000"}`},
		{"type alias", field(`{"type":"fixed","name":"F","size":1}`), field(`["null",{"type":"fixed","name":"G","aliases":["F"],"size":1}]`), "", ""},
		{"namespace", field(`{"type":"fixed","name":"x.F","size":1}`), field(`{"type":"fixed","name":"y.F","size":1}`), "", ""},
		{"size", field(`{"type":"fixed","name":"F","size":1}`), field(`{"type":"fixed","name":"F","size":2}`), "a", `{"a":"\u0000"}`},
		{"logical type added", field(`"int"`), field(`{"type":"int","logicalType":"date"}`), "", ""},
		{"unit of time", field(`{"type":"int","logicalType":"time-millis"}`), field(`{"type":"long","logicalType":"time-micros"}`), "a", `{"a":1}`},
	} {
		got := avro.Compare(parse(c.reader), parse(c.writer))
		var paths []string
		for _, reason := range got.Reasons {
			paths = append(paths, reason.Path)
		}
		if got.Answer == catalog.Unknown || (got.Answer == catalog.Yes) != (c.paths == "") || strings.Join(paths, " ") != c.paths || got.Counterexample != c.witness {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestCompareIsUnknownForUnresolvedTypes(t *testing.T) {
	whole, broken := parse(recordOf(`{"name":"a","type":"int"}`)), parse(recordOf(`{"name":"a","type":["null","Gone"]}`))
	if got := avro.Compare(broken, whole); got.Answer != catalog.Unknown || len(got.Reasons) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestCompareVisitsSharedTypesOnce(t *testing.T) {
	doubling := func(leaf string) *avro.Schema {
		schema := `{"type":"record","name":"T0","fields":[{"name":"n","type":"` + leaf + `"}]}`
		for i := 1; i <= 50; i++ {
			schema = fmt.Sprintf(`{"type":"record","name":"T%d","fields":[{"name":"a","type":%s},{"name":"b","type":"T%d"}]}`, i, schema, i-1)
		}
		return parse(schema)
	}
	narrow, wide := doubling("int"), doubling("long")
	if avro.Compare(wide, narrow).Answer != catalog.Yes || avro.Compare(narrow, wide).Answer != catalog.No {
		t.Error("wrong verdicts")
	}
}
