package textutil_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

func TestFold(t *testing.T) {
	for name, want := range map[string]string{
		"orderId": "orderid", "ORDER_ID": "orderid", "Order - ID": "orderid", "注文ID": "注文id", "Cafe\u0301": "café", "--": "",
	} {
		if got := textutil.Fold(name); got != want {
			t.Errorf("Fold(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestFoldIsASlugWithoutHyphens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.String().Draw(t, "name")
		if got, want := textutil.Fold(name), strings.ReplaceAll(catalog.Slug(name), "-", ""); got != want {
			t.Fatalf("Fold(%q) = %q, want %q", name, got, want)
		}
	})
}

func TestLists(t *testing.T) {
	for _, c := range []struct{ names, list, enumeration string }{
		{"", "", ""},
		{"a", "a", "a"},
		{"a b", "a, b", "a and b"},
		{"a b c", "a, b and 1 more", "a, b and c"},
		{"a b" + strings.Repeat(" c", 1200), "a, b and 1,200 more", "a, b and 1,200 more"},
	} {
		names := strings.Fields(c.names)
		if got := textutil.List(names, 2); got != c.list {
			t.Errorf("List gives %q, want %q", got, c.list)
		}
		if got := textutil.Enumerate(names, 2); got != c.enumeration {
			t.Errorf("Enumerate gives %q, want %q", got, c.enumeration)
		}
	}
}
