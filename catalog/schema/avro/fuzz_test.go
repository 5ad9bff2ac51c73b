package avro_test

import (
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/avro"
)

func FuzzRead(f *testing.F) {
	f.Add(parcel, `{"id":"a","tags":{"a":{"int":1}}}`)
	f.Add(`[{"type":"fixed","name":"a.F","size":2,"logicalType":"decimal","precision":3},{"$ref":"#/0"},["null"],[]]`, `1.5`)
	f.Add(recordOf(`{"name":"a","aliases":["b"],"type":[{"type":"map","values":"R"},{"$ref":"#R"}],"default":{}}`), `{"a":{"R":{}}}`)
	f.Add(recordOf(`{"name":"a","type":[],"default":1}`), `{}`)
	other := parse(parcel)
	f.Fuzz(func(t *testing.T, schema, payload string) {
		files := documenttest.Parse("-- s.avsc --\n" + schema)
		files.AvroNames = avro.Names
		file := files.Open("s.avsc")
		if file.Root.Kind() == document.Missing {
			return
		}
		for _, s := range append(avro.Declared(files, file), avro.Read(files, file.Root)) {
			catalog.Rows(s, nil)
			s.Digest()
			avro.Compare(s, other)
			avro.Compare(other, s)
			validator, _ := s.Validator()
			if validator == nil {
				if len(s.Findings()) == 0 {
					t.Error("the schema is broken, with no finding")
				}
				continue
			}
			validator.Validate([]byte(payload))
			if got := avro.Compare(s, s); got.Answer != catalog.Yes && len(s.Findings()) == 0 {
				t.Errorf("the schema does not read itself: %+v", got)
			}
			if bundle, err := s.Bundle(); err == nil && len(s.Findings()) == 0 && parse(string(bundle.Content)).Fingerprint() != s.Fingerprint() {
				t.Errorf("the bundle is another schema: %s", bundle.Content)
			}
		}
	})
}
