package export

import (
	"bytes"
	"html"
	"slices"
	"strings"
)

// relinker returns the link that replaces another, which is "" to take the link
// away, and the name under which a browser should save what it leads to.
type relinker func(link string) (replacement, download string)

// appendRelinked appends a page, with every link passed through relink.
//
// It needs no parser, which would take as long as rendering the page. Every attribute
// of the portal's pages is in double quotes, and the same quotes are escaped in every
// text, so an equals sign before one is always the start of an attribute's value.
func appendRelinked(out, page []byte, relink relinker) []byte {
	for {
		at := bytes.Index(page, []byte(`="`))
		if at < 0 {
			return append(out, page...)
		}
		nameStart, valueStart := bytes.LastIndexByte(page[:at], ' ')+1, at+len(`="`)
		end := valueStart + bytes.IndexByte(page[valueStart:], '"') + 1
		if name := page[nameStart:at]; isLinkAttribute(name) {
			link, download := relink(html.UnescapeString(string(page[valueStart : end-1])))
			out = appendLink(append(out, page[:nameStart]...), string(name), link, download)
		} else {
			// The data in a script of JSON is the exception, and has no links.
			if string(page[nameStart:end]) == `type="application/json"` {
				end += bytes.Index(page[end:], []byte("</script>"))
			}
			out = append(out, page[:end]...)
		}
		page = page[end:]
	}
}

func isLinkAttribute(name []byte) bool {
	switch string(name) {
	case "href", "src", "action", "data-mermaid", "data-library":
		return true
	}
	return false
}

func appendLink(out []byte, attribute, link, download string) []byte {
	if link == "" {
		return append(out, `data-unlinked=""`...)
	}
	// Of two attributes with one name the first counts, so this wins over a bare download.
	if download != "" && attribute == "href" {
		out = appendAttribute(out, "download", download)
		out = append(out, ' ')
	}
	return appendAttribute(out, attribute, link)
}

func appendAttribute(out []byte, name, value string) []byte {
	out = append(append(out, name...), `="`...)
	return append(append(out, html.EscapeString(value)...), '"')
}

// appendHead appends the start of a page, with what the server says in headers and with
// the link to the root for its scripts. It also returns the rest of the page.
func appendHead(out, page []byte, root, policy string) (written, rest []byte) {
	// Browsers ignore frame-ancestors in a page, and complain of it.
	directives := slices.DeleteFunc(strings.Split(policy, "; "), func(d string) bool { return strings.HasPrefix(d, "frame-ancestors") })
	const charset = `<meta charset="utf-8">`
	head, rest, found := bytes.Cut(page, []byte(charset))
	if !found {
		return out, page
	}
	base := appendAttribute([]byte("data-export "), "data-base", strings.TrimSuffix(root, "/"))
	out = append(out, bytes.Replace(head, []byte(`data-base=""`), base, 1)...)
	out = append(out, charset+`<meta http-equiv="Content-Security-Policy" content="`+strings.Join(directives, "; ")+`">`...)
	return append(out, `<meta name="referrer" content="same-origin">`...), rest
}

// redirectPage leads on to a link. Its script keeps the query and the fragment, which a refresh drops.
func redirectPage(link string) []byte {
	target := html.EscapeString(link)
	return []byte(`<!doctype html><html lang="en"><meta charset="utf-8"><title>Redirecting</title><meta name="robots" content="noindex">` +
		`<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><link rel="canonical" href="` + target + `">` +
		`<script>{const to = new URL(document.querySelector("[rel=canonical]").href); to.search ||= location.search; to.hash ||= location.hash; location.replace(to)}</script>` +
		`<noscript><meta http-equiv="refresh" content="0; url=` + target + `"></noscript>` +
		`<p><a href="` + target + `">Go on to the page</a></p></html>` + "\n")
}
