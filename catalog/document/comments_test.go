package document_test

import (
	"testing"

	"eventbook/catalog/document"
)

func TestOnlyAvroFilesMayHaveComments(t *testing.T) {
	text := []byte("/* A licence,\n \"quoted. */\n{ // why\n\"doc\": \"\\\" https://example.com/*a*/\"}")
	file := document.Parse("gate.avsc", text)
	if doc := file.Root.Get("doc"); len(file.Findings) > 0 || doc.Str() != `" https://example.com/*a*/` || doc.Line != 4 {
		t.Errorf("got %v with %v", doc, file.Findings)
	}
	if len(document.Parse("gate.json", text).Findings) == 0 {
		t.Error("JSON has no comments")
	}
}
