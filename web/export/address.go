package export

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
)

const (
	indexFile = "index.html"
	// maxNameLength leaves room for an extension within the 255 bytes that file systems allow.
	maxNameLength = 200
)

// filtersInBrowser reports whether a path is that of a list which the browser filters.
// Their filters combine in too many ways to write a page for each.
func filtersInBrowser(path string) bool {
	switch path {
	case "/events", "/services", "/teams", "/domains", "/channels", "/docs", "/flows", "/schemas", "/fields", "/findings", "/search":
		return true
	}
	return false
}

// splitLink divides a link into the address that is written as a file, and the rest,
// which is for the browser: a fragment, and the filters that it applies itself.
func splitLink(link string) (address, rest string) {
	if at := strings.IndexByte(link, '#'); at >= 0 {
		link, rest = link[:at], link[at:]
	}
	path, encoded, hasQuery := strings.Cut(link, "?")
	if !hasQuery {
		return path, rest
	}
	query, _ := url.ParseQuery(encoded)
	maps.DeleteFunc(query, func(key string, values []string) bool { return key == "page" && (values[0] == "" || values[0] == "1") })
	switch onlyPage := len(query) == 1 && query.Has("page") || query.Get("page") == "all"; {
	case len(query) == 0:
		return path, rest
	case filtersInBrowser(path) && !onlyPage:
		return path, "?" + query.Encode() + rest
	}
	return path + "?" + query.Encode(), rest
}

// looksLikePage guesses from its route's pattern whether an address gives HTML. A wrong
// guess only costs time, since the pages that link to it are then written again.
func looksLikePage(address, pattern string) bool {
	switch section, _, _ := strings.Cut(pattern[1:], "/"); section {
	case "api", "assets", "editor", "files":
		return false
	case "events", "services", "e":
		if strings.HasSuffix(address, ".md") {
			return false
		}
	}
	last := path.Base(pattern)
	return !strings.Contains(last, ".") && last != "schema" && last != "fixtures" && !strings.HasSuffix(address, "?download=")
}

// fileOf returns the file that holds an address. No two addresses have the same.
//
//	/teams/depot                       teams/depot/index.html
//	/deprecations?team=depot           deprecations/team=depot/index.html
//	/deprecations.ics?team=depot       deprecations/team=depot.ics
//	/events/depot/scanned/schema       events/depot/scanned/schema
func fileOf(address string, page bool) string {
	escaped, query, _ := strings.Cut(address, "?")
	var names []string
	for segment := range strings.SplitSeq(escaped[1:], "/") {
		if name, err := url.PathUnescape(segment); err == nil && name != "" {
			names = append(names, fileName(name))
		}
	}
	file := strings.Join(names, "/")
	switch {
	case page:
		return path.Join(file, queryName(query), indexFile)
	case query != "":
		extension := path.Ext(file)
		if strings.HasPrefix(file, "schemas/") {
			extension = ""
		}
		return strings.TrimSuffix(file, extension) + "/" + queryName(query) + extension
	case strings.HasPrefix(file, "files/") && !isMedia(file):
		// A host goes by the extension, and would run an author's HTML as the portal's own.
		return file + ".txt"
	case len(names) == 6 && strings.HasPrefix(file, "api/v1/events/"):
		// The event's own JSON is a file, and so cannot be a folder too.
		return path.Dir(file) + "=" + path.Base(file) + ".json"
	}
	return file
}

// isMedia reports whether the portal serves a file of the catalog as what it is, and not as text.
func isMedia(file string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".pdf"}, strings.ToLower(path.Ext(file)))
}

// fileName makes a segment of a path into a name that every file system and host takes.
// What they refuse, hide or read as something else becomes ! and its code.
func fileName(segment string) string {
	var name strings.Builder
	for i := range len(segment) {
		c := segment[i]
		refused := c < ' ' || c == 0x7f || strings.IndexByte(`/\:*?"<>|%#!=`, c) >= 0
		hidden := i == 0 && (c == '.' || segment == indexFile)
		trimmed := i == len(segment)-1 && (c == '.' || c == ' ')
		if refused || hidden || trimmed {
			fmt.Fprintf(&name, "!%02X", c)
		} else {
			name.WriteByte(c)
		}
	}
	return shorten(name.String(), path.Ext(name.String()))
}

// queryName makes an encoded query into a name. static/export/queries.js does the same.
func queryName(query string) string {
	name := strings.ReplaceAll(strings.ReplaceAll(query, "+", "%20"), "%", "!")
	return shorten(strings.ReplaceAll(name, "&", ","), "")
}

// shorten replaces a name that is too long by its hash.
func shorten(name, extension string) string {
	if len(name) <= maxNameLength {
		return name
	}
	if len(extension) > len(".avif") {
		extension = ""
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("!!%x%s", sum[:16], extension)
}

// linkTo returns the link from the root of the export to a file.
func linkTo(file string) string {
	if path.Base(file) == indexFile {
		file = strings.TrimSuffix(file, indexFile)
	}
	escaped := (&url.URL{Path: file}).EscapedPath()
	// Amazon S3 reads a plus sign in a path as a space.
	return strings.ReplaceAll(strings.ReplaceAll(escaped, "+", "%2B"), "%21", "!")
}

// pageInJSON returns the server's own link to a page, unless the page's folder had to get another name.
func pageInJSON(link string) string {
	address, rest := splitLink(link)
	file := fileOf(address, true)
	if name, _ := url.PathUnescape(address); "/"+file == path.Join(name, indexFile) {
		return link
	}
	return "/" + linkTo(file) + rest
}

// rootFrom returns the link from a file to the root of the export. It ends in a slash.
func rootFrom(file string) string {
	if depth := strings.Count(file, "/"); depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}
