package mdx

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// maxQuoteLength is the longest front-matter value that an expression may repeat.
const maxQuoteLength = 2000

var (
	stringLiteral = regexp.MustCompile("^(\"[^\"]*\"|'[^']*'|`[^`]*`)$")
	placeholder   = regexp.MustCompile(`\$\{[^}]*\}`)
	matterPath    = regexp.MustCompile(`^front[mM]atter((?:\??\.\w+)+)$`)
	wikiLink      = regexp.MustCompile(`^\[\[(?:([a-z-]{1,20})\\?\|)?([^\[\]|\n]{1,200})\]\]`)
	markup        = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~]")
	spaces        = regexp.MustCompile(`\s+`)
)

// evaluate returns the value of a string, or of a path into the front matter.
func (c *converter) evaluate(source string) (value string, known bool) {
	if stringLiteral.MatchString(source) {
		known = true
		value = placeholder.ReplaceAllStringFunc(source[1:len(source)-1], func(inner string) string {
			part, partKnown := c.frontMatterValue(strings.TrimSpace(inner[2 : len(inner)-1]))
			known = known && partKnown
			return part
		})
		return value, known
	}
	return c.frontMatterValue(source)
}

func (c *converter) frontMatterValue(source string) (value string, known bool) {
	path := matterPath.FindStringSubmatch(source)
	if path == nil {
		return "", false
	}
	n := c.Matter
	for key := range strings.SplitSeq(strings.ReplaceAll(path[1], "?", "")[1:], ".") {
		if key == "length" && n.Kind() == document.Array {
			return strconv.Itoa(len(n.Items)), true
		}
		n = n.Get(key)
	}
	if value = strings.TrimSpace(n.Str()); len(value) > maxQuoteLength {
		return "", false
	}
	return value, value != ""
}

// value returns the first of some attributes whose value is known.
func (c *converter) value(t tag, names ...string) string {
	for _, name := range names {
		for _, a := range t.attributes {
			if a.name != name {
				continue
			}
			if !a.computed {
				return a.value
			}
			if value, known := c.evaluate(a.value); known {
				return value
			}
		}
	}
	return ""
}

// Escape returns Markdown that shows a text as it is, on one line.
func Escape(text string) string {
	return markup.ReplaceAllString(spaces.ReplaceAllString(text, " "), `\$0`)
}

var destinationEscaper = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "|", "%7C", "\n", "", "\t", "")

// link returns a link, or the bare text when there is no destination.
func link(text, destination string) string {
	if destination == "" {
		return Escape(text)
	}
	return "[" + Escape(text) + linkEnd(destination)
}

func linkEnd(destination string) string { return "](" + destinationEscaper.Replace(destination) + ")" }

// collections gives EventCatalog's folder for each kind of resource that has a page.
var collections = map[string]string{
	"message": "messages", "event": "events", "command": "commands", "query": "queries", "service": "services", "agent": "agents",
	"domain": "domains", "system": "systems", "channel": "channels", "flow": "flows", "team": "teams",
	"entity": "entities", "container": "containers", "adr": "adrs", "diagram": "diagrams", "data-product": "data-products",
}

// resourcePath returns EventCatalog's own address of a resource, or "". The
// snapshot knows those addresses as it knows files.
func resourcePath(kind, id, version string) string {
	if collections[kind] == "" || id == "" {
		return ""
	}
	return strings.TrimSuffix("/docs/"+collections[kind]+"/"+url.PathEscape(id)+"/"+url.PathEscape(version), "/")
}

// ResourceLink returns a link to a resource of an EventCatalog, or its bare id
// when resources of that kind have no page.
func ResourceLink(kind, id, version string) string {
	if address := resourcePath(kind, id, version); address != "" {
		return link(id, address+catalog.NamedLink)
	}
	return Escape(id)
}

// wikiLink converts [[service|depot]] and [[event|scanned@1.0.0]].
func (c *converter) wikiLink() bool {
	parts := wikiLink.FindStringSubmatch(c.rest)
	if parts == nil || strings.HasPrefix(c.rest[len(parts[0]):], "(") || parts[1] == "" && c.PlainMarkdown {
		return false
	}
	id, version, _ := strings.Cut(strings.TrimSpace(parts[2]), "@")
	c.out.write(c.line, ResourceLink(parts[1], id, version))
	c.skip(len(parts[0]))
	return true
}
