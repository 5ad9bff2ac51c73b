package avro_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
)

func TestWhatLibrariesRefuseIsAWarning(t *testing.T) {
	const code = `{"type":"fixed","name":"Code","size":2}`
	for fields, want := range map[string]string{
		`{"name":"a","type":"Code"},{"name":"b","type":` + code + `}`: "before its definition",
		`{"name":"a","type":"int","order":"up"}`:                      "ascending, descending or ignore",
		`{"name":"a","type":"int","aliases":"b"}`:                     "a list of names",
	} {
		found := parse(recordOf(fields)).Findings()
		if len(found) != 1 || found[0].Severity != catalog.Warning || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s: got %v, want one warning with %q", fields, found, want)
		}
	}
	valid := `{"name":"a","type":` + code + `,"order":"ignore"},{"name":"b","type":["Code","R"],"aliases":["c"]}`
	if found := parse(recordOf(valid)).Findings(); len(found) > 0 {
		t.Errorf("a valid schema has the findings %v", found)
	}
}
