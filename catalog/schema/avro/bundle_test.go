package avro_test

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	library "github.com/twmb/avro"

	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/avro"
)

// compile gives a schema's bundle to an independent implementation.
func compile(s *avro.Schema) (*library.Schema, error) {
	bundle, err := s.Bundle()
	if err != nil {
		return nil, err
	}
	return library.Parse(string(bundle.Content))
}

const split = `-- order.avsc --
{"type":"record","name":"Order","namespace":"shop","doc":"Placed.","fields":[
 {"name":"net","type":"pay.Money","x-owner":{"a":1,"b":2}},{"name":"gross","type":"pay.Money"}]}
-- money.avsc --
{"type":"record","name":"Money","namespace":"pay","fields":[{"name":"cents","type":"long","doc":"Whole."}]}`

func TestBundleIsSelfContained(t *testing.T) {
	s := read(split)
	bundle, _ := s.Bundle()
	if again := parse(string(bundle.Content)); len(again.Findings()) > 0 || again.Digest() != s.Digest() {
		t.Errorf("the bundle reads differently: %v\n%s", again.Findings(), bundle.Content)
	}
	broken := parse(recordOf(`{"name":"a","type":"Gone"}`))
	if _, err := broken.Bundle(); err == nil || broken.Fingerprint() != "" {
		t.Error("a broken schema has a bundle or a fingerprint")
	}
}

func TestDigestIgnoresLayout(t *testing.T) {
	for _, change := range []struct {
		from, to string
		same     bool
	}{
		{"money.avsc", "deep/other.avsc", true},
		{`{"a":1,"b":2}`, "{ \"b\": 2,\n\"a\": 1 }", true},
		{`"name":"Money","namespace":"pay"`, `"name":"pay.Money"`, true},
		{`"long"`, `{"type":"long"}`, true},
		{"Whole.", "Rounded.", false},
		{`"long"`, `"int"`, false},
		{`"b":2`, `"b":3`, false},
	} {
		if same := read(strings.Replace(split, change.from, change.to, 1)).Digest() == read(split).Digest(); same != change.same {
			t.Errorf("with %s, same is %v", change.to, same)
		}
	}
}

func TestFingerprintsAgreeWithTheLibrary(t *testing.T) {
	for _, s := range []*avro.Schema{parse(parcel), read(split), parse(`{"type":"int"}`), parse(`{"size":4,"type":"fixed","name":"a.F"}`)} {
		compiled, err := compile(s)
		if err != nil {
			t.Fatal(err)
		}
		want := compiled.Fingerprint(library.NewRabin())
		header, _ := hex.DecodeString(s.Fingerprint())
		if slices.Reverse(want); !slices.Equal(header, want) {
			t.Errorf("%s has the fingerprint %x, want %x", compiled.Canonical(), header, want)
		}
	}
	// The Avro project's test data gives this number for "null".
	if got := parse(`"null"`).Fingerprints(); got.Long != "7195948357588979594" || len(got.MD5) != 32 || len(got.SHA256) != 64 {
		t.Errorf("got %v", got)
	}
}

func BenchmarkReadAndFingerprint(b *testing.B) {
	files := documenttest.Parse("-- s.avsc --\n" + parcel)
	for b.Loop() {
		avro.Read(files, files.Open("s.avsc").Root).Fingerprint()
	}
}
