package join

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// gatherGuidesAndFlows lists the guides and flows.
func (j *joiner) gatherGuidesAndFlows() {
	var guides []*catalog.Guide
	var flows []*catalog.Flow
	for _, part := range j.Parts {
		guides, flows = append(guides, part.Guides...), append(flows, part.Flows...)
	}
	for _, file := range j.Library.MarkdownFiles() {
		if j.usedAsManual[file.Path] || !file.Included || !file.HasOwnFrontMatter && !IsGuide(file.Path) {
			continue
		}
		switch markdown := j.Library.Markdown(file.Path); {
		case markdown == nil:
		case markdown.Flow != nil:
			flows = append(flows, markdown.Flow)
			j.report(markdown.Findings...)
		case IsGuide(file.Path):
			guides = append(guides, &catalog.Guide{ID: guideID(file.Path), Title: cmp.Or(markdown.Manual.Title, fileStem(file.Path)), Manual: markdown.Manual})
			j.report(markdown.Findings...)
		}
	}
	j.snapshot.Guides = withDistinctIDs(guides, func(g *catalog.Guide) *string { return &g.ID },
		func(g *catalog.Guide) string { return g.Manual.At.File })
	j.snapshot.Flows = withDistinctIDs(flows, func(f *catalog.Flow) *string { return &f.ID },
		func(f *catalog.Flow) string { return f.At.File })
}

// IsGuide reports whether a Markdown file lies below a folder named docs.
func IsGuide(file string) bool {
	return strings.Contains("/"+strings.ToLower(file), "/docs/")
}

// guideID is the file's path in slugs, without the folder docs and the extension.
func guideID(file string) string {
	var slugs []string
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if !strings.EqualFold(folder, "docs") {
			slugs = append(slugs, slugOr(folder))
		}
	}
	return strings.Join(append(slugs, slugOr(fileStem(file))), "/")
}

// withDistinctIDs returns copies of things, sorted by ids that no two share.
func withDistinctIDs[T any](things []*T, id func(*T) *string, trait func(*T) string) []*T {
	var distinct []*T
	for _, namesakes := range groupBy(things, func(thing *T) string { return *id(thing) }) {
		for i, unique := range distinctIDs(*id(namesakes[0]), namesakes, trait) {
			clone := *namesakes[i]
			*id(&clone), distinct = unique, append(distinct, &clone)
		}
	}
	slices.SortFunc(distinct, func(a, b *T) int { return cmp.Compare(*id(a), *id(b)) })
	return distinct
}
