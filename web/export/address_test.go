package export

import (
	"io/fs"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryNameGetsASafeFileOfItsOwn(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", ".", "..", "/", `\`, "!", "2F", "%", " ", "+", "=", ":", "\x00", "é", "index.html", strings.Repeat("x", 150)})
	names := rapid.Map(rapid.SliceOfN(pieces, 1, 4), func(parts []string) string { return strings.Join(parts, "") })
	addresses := rapid.Custom(func(t *rapid.T) string {
		address := "/fields/" + url.PathEscape(names.Draw(t, "name"))
		if rapid.Bool().Draw(t, "filtered") {
			address += "?" + url.Values{"type": {names.Draw(t, "type")}}.Encode()
		}
		return address
	})
	rapid.Check(t, func(t *rapid.T) {
		one, other := addresses.Draw(t, "one"), addresses.Draw(t, "other")
		file := fileOf(one, true)
		if !fs.ValidPath(file) || !strings.HasPrefix(file, "fields/") || strings.Contains(file, "/.") || strings.ContainsAny(file, "\\:%\x00") {
			t.Fatalf("%q is not safe", file)
		}
		for name := range strings.SplitSeq(file, "/") {
			if len(name) > 255 {
				t.Fatalf("%q is too long", name)
			}
		}
		if one != other && fileOf(other, true) == file {
			t.Fatalf("both are in %q", file)
		}
		if link, err := url.Parse(linkTo(file)); err != nil || link.Path+indexFile != file {
			t.Fatalf("the link to %q leads to %v (%v)", file, link, err)
		}
	})
}
