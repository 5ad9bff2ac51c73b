package document_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// outline lists every node with its kind, key, text and position.
func outline(n *document.Node) string {
	var text strings.Builder
	fmt.Fprintln(&text, n.Kind(), n.Key, n.Text, n.Position())
	for i := range n.Items {
		text.WriteString(outline(&n.Items[i]))
	}
	return text.String()
}

func TestAPackedFileUnpacksToTheSameNodes(t *testing.T) {
	var source strings.Builder
	source.WriteString("empty: {}\nnone: []\nlist: [1.10, '', ~, [type, type]]\n")
	for i := range 100 {
		fmt.Fprintf(&source, "key%d: {type: string, description: Text number %[1]d of one hundred texts.}\n", i)
	}
	parse := func() *document.File { return document.Parse("a.yaml", []byte(source.String())) }
	packed := document.Pack(parse())
	bookmark := packed.File().Root.Get("key77").Get("description").Bookmark()
	// The nodes are freed here, and made anew below.
	runtime.GC()
	if got, want := outline(packed.File().Root), outline(parse().Root); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if n := bookmark.Node(); n != packed.File().Root.Pointer("/key77/description") || n.Text != "Text number 77 of one hundred texts." {
		t.Errorf("the bookmark leads to %+v", n)
	}
}

func TestTooManyValuesAreRefusedBeforeTheyAreParsed(t *testing.T) {
	file := document.Parse("a.yaml", []byte("a: ["+strings.Repeat("1,", document.MaxNodes+1)+"!!!"))
	if len(file.Findings) != 1 || file.Findings[0].Rule != catalog.RuleLimit {
		t.Errorf("findings: %v", file.Findings)
	}
}
