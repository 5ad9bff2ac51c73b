package auth

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLinksToReturnTo(t *testing.T) {
	for _, link := range []string{"/", "/events/a/b@1.0?q=../x&y=%2F#field-a.b", "/at/team%2Fwork/map#50%", "/docs/straße"} {
		if got := safeReturnLink(link); got != link {
			t.Errorf("%q becomes %q", link, got)
		}
	}
	for _, link := range []string{"", "https://example.org/", "//example.org", `/\example.org`, "@example.org", ".example.org", "/../other", "/a/%2e%2E/%2E./b", "/.. ", "/\t/example.org", "/?\r\nX: y"} {
		if got := safeReturnLink(link); got != "/" {
			t.Errorf("%q becomes %q", link, got)
		}
	}
	if got := safeReturnLink("/search?q=" + strings.Repeat("a", maxLinkBytes)); got != "/search" {
		t.Errorf("a long link becomes %q", got)
	}
}

func TestNoLinkLeavesThePortal(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"/", "/", ".", "..", "%2e", "%2f", `\`, "@", ":", "?", "#", "a", " ", "\n"})
	rapid.Check(t, func(t *rapid.T) {
		link := safeReturnLink(strings.Join(rapid.SliceOf(pieces).Draw(t, "link"), ""))
		to, err := new(url.URL).Parse("https://example.com/portal" + link)
		if err != nil || to.Host != "example.com" || !strings.HasPrefix(to.Path, "/portal/") {
			t.Fatalf("%q leads to %v, %v", link, to, err)
		}
	})
}
