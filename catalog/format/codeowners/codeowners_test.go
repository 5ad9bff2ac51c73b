package codeowners_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/format/codeowners"
)

func TestPatterns(t *testing.T) {
	tests := []struct{ pattern, matches, others string }{
		{"*", "a,a/b/c", ""},
		{"*.avsc", "a.avsc,b/.avsc,c.avsc/d", "a.avsc.bak,a.AVSC,aavsc"},
		{"depot", "depot,a/depot,a/depot/b/c", "depots,a/my-depot/b"},
		{"depot/", "depot/a,a/depot/b/c", "depot,a/depot"},
		{"/depot", "depot,depot/a/b", "a/depot"},
		{"a/depot", "a/depot/b", "b/a/depot"},
		{"depot/*", "depot/a", "depot/a/b,a/depot/b"},
		{"/*", "a", "a/b"},
		{"/depot/*/", "depot/a/b/c", "depot/a"},
		{"depot/**", "depot/a,depot/a/b", "depot,a/depot/b"},
		{"**/events", "events/a,a/b/events/c/d", "a/myevents/b"},
		{"a/**/b.json", "a/b.json,a/x/y/b.json", "a/xb.json"},
		{"v?/{a,b}+", "", "v1/a,v1/b"},
		{"v?.yaml", "v1.yaml,vé.yaml", "v10.yaml,v/.yaml"},
		{`/my\ depot/`, "my depot/a", "my/a"},
		{"!a", "", "a,!a,b"},
		{"a.[ch]", "", "a.c,a.[ch]"},
		{`\#a`, "", "#a"},
	}
	for _, test := range tests {
		file := codeowners.Parse("CODEOWNERS", []byte(test.pattern+" @acme/depot"))
		for paths, want := range map[string]bool{test.matches: true, test.others: false} {
			for path := range strings.SplitSeq(paths, ",") {
				if got := file.Owner(path) != nil; path != "" && got != want {
					t.Errorf("%s on %s: got %t", test.pattern, path, got)
				}
			}
		}
	}
}

func TestLastMatchWins(t *testing.T) {
	file := codeowners.Parse("CODEOWNERS", []byte("\ufeff"+strings.ReplaceAll(`* @all
# /depot/ @nobody
/depot/	@acme/depot @second # and a comment
/depot/shared/ # nobody
*.proto wire@example.com
/depot/bad/ no-at-sign
[Billing][2] @acme/finance/billing
/billing/`, "\n", "\r\n")))
	for path, want := range map[string]string{
		"a": "@all 1", "depot/a": "@acme/depot 3", "depot/shared/a": "", "depot/shared/a.proto": "wire@example.com 5",
		"depot/bad/a": "@acme/depot 3", "billing/a": "@acme/finance/billing 7",
	} {
		got := ""
		if owner := file.Owner(path); owner != nil && owner.From == "CODEOWNERS" {
			got = fmt.Sprintf("%s%s %d", owner.Value.Team, owner.Value.Email, owner.At.Line)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	if (*codeowners.File)(nil).Owner("a") != nil {
		t.Error("no file names an owner")
	}
}

func BenchmarkOwnerAmong1000Rules(b *testing.B) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "/services/s%d/events/ @acme/t%d\n", i, i)
	}
	file := codeowners.Parse("CODEOWNERS", []byte("* @all\n"+text.String()))
	for b.Loop() {
		file.Owner("services/s5/events/scanned.json")
	}
}
