package protobuf_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/bufbuild/protocompile"

	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/protobuf"
)

func TestBundleCompiles(t *testing.T) {
	bundle, err := read(repository).Bundle()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(bundle.Content), int64(len(bundle.Content)))
	if err != nil {
		t.Fatal(err)
	}
	compiler := protocompile.Compiler{Resolver: &protocompile.SourceResolver{
		Accessor: func(name string) (io.ReadCloser, error) { return archive.Open(name) },
	}}
	if _, err := compiler.Compile(t.Context(), "orders/v1/placed.proto"); err != nil {
		t.Error(err)
	}
	if single, _ := parse(parcel).Bundle(); single.Extension != ".proto" || string(single.Content) != parcel+"\n" {
		t.Errorf("a lone file gives %s", single.Extension)
	}
}

func TestDigestIgnoresLayout(t *testing.T) {
	for _, change := range []struct {
		from, to string
		same     bool
	}{
		{"shop/", "moved/shop/", true},
		{"{ int64 cents", "{\n\n  int64   cents", true},
		{"message Other {}", "message Other { int32 n = 1; }", true},
		{".geo.Site", "geo.Site", true},
		{"int64 cents", "\n// Whole.\nint64 cents", false},
		{"cents = 1", "cents = 2", false},
		{"cents = 1", "cents = 1 [deprecated = true]", false},
	} {
		if same := read(strings.ReplaceAll(repository, change.from, change.to)).Digest() == read(repository).Digest(); same != change.same {
			t.Errorf("with %s, same is %v", change.to, same)
		}
	}
}

func BenchmarkParseAndRead(b *testing.B) {
	for b.Loop() {
		files := documenttest.Parse("-- m.proto --\n" + parcel)
		protobuf.Read(files, files.Open("m.proto").Root)
	}
}
