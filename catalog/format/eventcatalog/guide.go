package eventcatalog

import (
	"cmp"
	"fmt"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/internal/mdx"
	"eventbook/catalog/format/manual"
)

// guideID returns the path below /docs/ of the resource's guide, or of one that goes with it.
func (r *reader) guideID(name string) string {
	slugs := []string{string(r.collection), r.slug()}
	if r.superseded {
		name = r.text("version") + "/" + name
	}
	for segment := range strings.SplitSeq(name, "/") {
		if slug := catalog.Slug(segment); slug != "" {
			slugs = append(slugs, slug)
		}
	}
	return strings.Join(slugs, "/")
}

func (r *reader) guideTitle() string {
	if r.superseded {
		return r.title() + " " + r.text("version")
	}
	return r.title()
}

// guide makes a guide of a resource that our model has no other place for.
func (r *reader) guide() {
	title := r.guideTitle()
	// Opening the schema of a table or an entity marks it as used, so that it is not taken for an event.
	if name := cmp.Or(r.text("schemaPath"), r.unnamedSchema(), r.displayedSchema()); driver.HasExtension(name, schemaExtensions...) {
		r.Files.Open(r.siblingPath(name))
	}
	text := manual.Titled(r.At, title, r.prose())
	// The summary opens the page, on lines that the front matter had.
	if summary := mdx.Escape(r.text("summary")); summary != "" {
		at := catalog.Position{File: text.At.File, Line: text.At.Line - 2}
		text = manual.Titled(at, title, summary+"\n\n"+text.Body)
	}
	r.part.Guides = append(r.part.Guides, &catalog.Guide{ID: r.guideID(""), Title: title, Manual: text})
}

// addCompanionGuides makes guides of the other texts that EventCatalog shows with a resource.
func (r *reader) addCompanionGuides() {
	r.addCompanionGuide(openMarkdown(r.Files, r.siblingPath("changelog")), "changelog", "changelog")
	if r.collection == domains {
		r.addCompanionGuide(openMarkdown(r.Files, r.siblingPath("ubiquitous-language")), "language", "ubiquitous language")
	}
}

// addCompanionGuide makes a guide of a file, which may be nil.
func (r *reader) addCompanionGuide(file *document.File, id, name string) {
	if file == nil {
		return
	}
	text := manual.Split(file)
	r.part.Findings.Add(text.Findings...)
	title := r.guideTitle() + ": " + cmp.Or(textOf(text.Matter, "title"), name)
	var body strings.Builder
	body.WriteString(r.markdown(text))
	for _, term := range items(text.Matter.Get("dictionary")) {
		fmt.Fprintf(&body, "\n## %s\n\n%s\n", mdx.Escape(cmp.Or(textOf(term, "name"), idOf(term))),
			mdx.Markdown(paragraphs(textOf(term, "summary"), textOf(term, "description")), mdx.Page{PlainMarkdown: true}))
	}
	r.part.CoveredFiles = append(r.part.CoveredFiles, file.Path)
	r.part.Guides = append(r.part.Guides, &catalog.Guide{ID: r.guideID(id), Title: title, Manual: manual.Titled(text.At, title, body.String())})
}
