package copies

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/driver"
)

// webhookDocuments returns the indexes of the OpenAPI documents, the latest version first.
func (m *merger) webhookDocuments() (documents []int) {
	for i, part := range m.parts {
		if part.FileFormat.ID == driver.OpenAPI && part.Application != nil {
			documents = append(documents, i)
		}
	}
	slices.SortStableFunc(documents, func(a, b int) int {
		return catalog.CompareVersions(m.parts[b].Application.Contract.Version.Get(), m.parts[a].Application.Contract.Version.Get())
	})
	return documents
}

// followRetitledAPIs gives the earlier versions of an API the title of the latest. Documents
// are versions of one API if they have one title, or if their paths differ only in their versions.
func (m *merger) followRetitledAPIs() {
	type title struct{ source, text string }
	documents := m.webhookDocuments()
	byPath, latest := map[string]string{}, map[title]string{}
	for _, i := range documents {
		file, app := m.parts[i].File, m.parts[i].Application
		own := title{catalog.SourceOf(file), app.Title}
		if pattern := withoutVersion(file, app.Contract.Version.Get()); pattern != "" {
			latest[own] = cmp.Or(latest[own], byPath[pattern], app.Title)
			byPath[pattern] = cmp.Or(byPath[pattern], latest[own])
		}
	}
	for _, i := range documents {
		app := *m.parts[i].Application
		if now := latest[title{catalog.SourceOf(m.parts[i].File), app.Title}]; now != "" && now != app.Title {
			app.Title = now
			m.edit(i).Application = &app
		}
	}
}

// versionInPath matches a version with the separator before it.
var versionInPath = regexp.MustCompile(`[/_.@-]v?\d+([.-]\d+)*`)

// withoutVersion returns a path with a mark wherever a version stands as a whole, or "" if it has none.
func withoutVersion(file, version string) string {
	source, rest := catalog.SplitSource(file)
	version = strings.TrimPrefix(version, "v")
	marked := versionInPath.ReplaceAllStringFunc("/"+rest, func(found string) string {
		if strings.TrimPrefix(found[1:], "v") == version {
			return "\x00"
		}
		return found
	})
	if !strings.Contains(marked, "\x00") {
		return ""
	}
	return source + marked
}
