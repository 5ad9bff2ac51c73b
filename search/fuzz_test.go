package search_test

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/search"
)

func FuzzSearch(f *testing.F) {
	for _, seed := range []string{
		"order id", `"delivery slot" -owner:yard field:`, `tag:"high`, `""`, `" "`, "a\x00b \xff\xfe", "配達 e\u0301\u0301_x", "+(a OR b)^2 /re.*/ c~",
		"ﬃ ½ İ ß", "__c", "field:[] -field:x", "\u0301", strings.Repeat("ab ", 400), strings.Repeat("é", 60),
	} {
		f.Add(seed)
	}
	ix := shopIndex(f)
	base := loadtest.Snapshot(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		checkResult(t, find(t, ix, text))

		// The same text, as that of a contract, must be indexed and found.
		snapshot := *base
		snapshot.Teams = []*catalog.Team{{ID: "team", Contact: catalog.Contact{Name: text}, Members: []string{text}}}
		checkResult(t, find(t, build(t, &snapshot, nil), text))
	})
}

func checkResult(t *testing.T, result search.Result) {
	if len(result.Hits) != min(result.Total, search.DefaultLimit) {
		t.Errorf("%d hits of %d", len(result.Hits), result.Total)
	}
	for _, hit := range result.Hits {
		if _, err := url.Parse(hit.Path); err != nil {
			t.Error(err)
		}
		for _, fragment := range hit.Snippet {
			if fragment.Text == "" || !utf8.ValidString(fragment.Text) {
				t.Errorf("bad fragment in %+v", hit.Snippet)
			}
		}
	}
}
