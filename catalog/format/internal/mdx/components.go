package mdx

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

// alertKinds gives GitHub's alert for each kind of admonition. The rest are notes.
var alertKinds = map[string]string{
	"tip": "TIP", "success": "TIP", "important": "IMPORTANT", "warning": "WARNING", "alert": "WARNING",
	"caution": "CAUTION", "danger": "CAUTION", "error": "CAUTION",
}

// element converts a tag. Elements that only lay out their content are treated
// as components, so that the Markdown within them stays Markdown.
func (c *converter) element(t tag) {
	switch {
	case !t.isComponent() && !slices.Contains([]string{"div", "section", "center"}, t.name):
		c.out.write(c.line, c.html(t))
	case t.closing:
		c.out.pop(c.line, t.name)
	default:
		c.open(t)
		if t.empty {
			c.out.pop(c.line, t.name)
		}
	}
}

// html returns an HTML tag on one line, without the attributes that need JavaScript.
func (c *converter) html(t tag) string {
	if !slices.ContainsFunc(t.attributes, func(a attribute) bool { return a.computed }) {
		return strings.ReplaceAll(c.rest[:t.length], "\n", " ")
	}
	var out strings.Builder
	for _, name := range []string{"href", "src", "alt", "title"} {
		if value := c.value(t, name); value != "" {
			fmt.Fprintf(&out, ` %s="%s"`, name, html.EscapeString(spaces.ReplaceAllString(value, " ")))
		}
	}
	return "<" + t.name + out.String() + ">"
}

func (c *converter) open(t tag) {
	title := strings.TrimSpace(c.value(t, "title", "label", "summary"))
	switch t.name {
	case "Admonition", "Callout", "Aside", "Alert":
		c.alert(t.name, c.value(t, "type"), title)
		return
	case "Note", "Info", "Tip", "Warning", "Danger":
		c.alert(t.name, t.name, title)
		return
	case "ResourceLink":
		if t.empty {
			c.out.write(c.line, ResourceLink(c.value(t, "type"), c.value(t, "id"), c.value(t, "version")))
			break
		}
		c.link(t, c.value(t, "id"), resourcePath(c.value(t, "type"), c.value(t, "id"), c.value(t, "version")))
		return
	case "Link":
		c.link(t, title, portalDestination(c.value(t, "href", "to")))
		return
	case "Tile", "Card", "LinkCard":
		c.tile(t, title)
	case "Step":
		c.heading(fmt.Sprintf("%d. %s", c.out.nextStepNumber(), cmp.Or(title, "Step")))
	case "Flow":
		c.embed(c.value(t, "id"), resourcePath("flow", c.value(t, "id"), ""))
	case "Schema", "SchemaViewer", "MermaidFileLoader":
		file := c.value(t, "file")
		if t.name != "MermaidFileLoader" && c.OnSchema != nil {
			c.OnSchema(file)
		}
		if c.HasFile != nil && c.HasFile(file) {
			c.embed(cmp.Or(title, file), file)
		} else {
			c.out.omit(c.line)
		}
	default:
		c.unknownComponent(t, title)
	}
	c.out.push(openComponent{name: t.name})
}

// unknownComponent converts a component that has no rule of its own, by what it holds.
func (c *converter) unknownComponent(t tag, title string) {
	switch address, chart := c.value(t, "url", "src", "href"), c.value(t, "chart", "value"); {
	case t.name == "Mermaid" && chart != "":
		c.out.flush()
		for line := range strings.SplitSeq("~~~~mermaid\n"+strings.Trim(chart, "\n")+"\n~~~~", "\n") {
			c.out.code(line)
		}
	case t.empty && strings.HasPrefix(address, "http"):
		c.embed(cmp.Or(title, c.value(t, "alt"), t.name), address)
	case t.empty:
		c.out.omit(c.line)
	case t.isComponent() && title != "":
		c.heading(title)
	case t.name == "TabItem" && chart != "":
		c.heading(chart)
	}
}

func (c *converter) alert(name, kind, title string) {
	c.out.separate()
	c.out.pad(c.line)
	c.out.push(openComponent{name: name, quoted: true})
	c.out.block(c.line, "[!"+cmp.Or(alertKinds[strings.ToLower(kind)], "NOTE")+"]")
	if title != "" {
		c.out.block(c.line, "**"+Escape(title)+"**")
		c.out.separate()
	}
}

func (c *converter) heading(title string) {
	const deepest = 6
	level := min(max(c.level, 2)+1+c.out.headingDepth(), deepest)
	c.out.block(c.line, strings.Repeat("#", level)+" "+Escape(title))
	c.out.titled = true
}

func (c *converter) link(t tag, text, destination string) {
	f := openComponent{name: t.name}
	switch {
	case t.empty:
		c.out.write(c.line, link(text, destination))
	case destination != "":
		c.out.write(c.line, "[")
		f.closer = linkEnd(destination)
	}
	c.out.push(f)
}

// embed links to what a component would show in place.
func (c *converter) embed(text, destination string) {
	c.out.separate()
	c.out.block(c.line, link(text, destination))
	c.out.separate()
}

// tile makes a list item of a tile, unless it only opens one of EventCatalog's pictures.
func (c *converter) tile(t tag, title string) {
	destination := c.value(t, "href")
	if title == "" || strings.HasPrefix(destination, "/visualiser/") {
		c.out.omit(c.line)
		return
	}
	item := "- " + link(title, portalDestination(destination))
	if description := c.value(t, "description"); description != "" {
		item += ": " + Escape(description)
	}
	c.out.block(c.line, item)
	if !t.empty {
		c.out.separate()
	}
}

var resourceAddress = regexp.MustCompile(`^/docs/[a-z-]+/[^/]+(/(v?\d[^/]*|latest))?/?$`)

// portalDestination returns a destination, or "" for a page that only EventCatalog has.
func portalDestination(destination string) string {
	if strings.HasPrefix(destination, "/") && !resourceAddress.MatchString(destination) {
		return ""
	}
	return destination
}
