package protobuf_test

import (
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/protobuf"
)

func FuzzRead(f *testing.F) {
	f.Add(parcel, `{"parcelId":"a","stops":{"1":{}},"sizes":[1]}`)
	f.Add(`message M { repeated group G = 1 { required E e = 2 [default = B]; } enum E { A = 1; B = 2; reserved 5 to max; } extensions 9; }`, `{"g":[{}]}`)
	f.Add(`edition = "2023"; option features.message_encoding = DELIMITED; message M { M m = 1; map<bool, M> n = 2; }`, `{"n":{"true":{}}}`)
	f.Add(`package google.protobuf; message Timestamp { optional float a = 1 [default = -inf, (a).b = {c: [1, {d: 2}], [e.f]: ""}]; }`, `1`)
	other := parse(parcel)
	f.Fuzz(func(t *testing.T, source, payload string) {
		files := documenttest.Parse("-- m.proto --\n" + source)
		file := files.Open("m.proto")
		for _, s := range append(protobuf.Declared(files, file), protobuf.Read(files, file.Root)) {
			catalog.Rows(s, nil)
			s.Digest()
			s.Options()
			protobuf.Compare(s, other)
			protobuf.Compare(other, s)
			validator, _ := s.Validator()
			if validator == nil {
				if len(s.Findings()) == 0 {
					t.Error("the schema is broken, with no finding")
				}
				continue
			}
			validator.Validate([]byte(payload))
			if got := protobuf.Compare(s, s); got.Answer != catalog.Yes && len(s.Findings()) == 0 {
				t.Errorf("the schema does not read itself: %+v", got)
			}
			if _, err := s.Bundle(); err != nil {
				t.Error(err)
			}
		}
	})
}
