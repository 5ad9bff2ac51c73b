package join

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// attachExamples adds the files of examples/<EventName>/ to the event's latest
// version, and those of examples/<EventName>/<version>/ to that version.
func (j *joiner) attachExamples() {
	files := j.Library.ExampleFiles()
	if len(files) == 0 {
		return
	}
	named := j.eventsByName()
	for _, file := range files {
		folders := strings.Split(path.Dir(file), "/")
		for len(folders) > 0 && !strings.EqualFold(folders[0], "examples") || slices.ContainsFunc(folders[min(1, len(folders)):], isExamples) {
			folders = folders[1:]
		}
		if len(folders) != 2 && len(folders) != 3 {
			continue
		}
		drafts := eventsNearestTo(named[catalog.Slug(folders[1])], file, false)
		if len(drafts) == 0 {
			drafts = besideSchemas(named[catalog.Slug(folders[1])], strings.TrimSuffix(path.Dir(file), path.Join(folders...)))
		}
		if len(folders) == 3 {
			drafts = slices.DeleteFunc(drafts, func(d *eventBuilder) bool { return d.Version() != folders[2] })
		}
		if len(drafts) > 0 {
			j.addExample(slices.MinFunc(drafts, latestFirst), file)
		}
	}
}

// besideSchemas returns the versions of the one event below a prefix that is a
// bare schema. Such repositories keep examples/ next to schemas/, not within it.
func besideSchemas(drafts []*eventBuilder, prefix string) []*eventBuilder {
	drafts = slices.DeleteFunc(slices.Clone(drafts), func(d *eventBuilder) bool {
		return len(d.home.parts) > 0 || !strings.HasPrefix(d.Message.At.File, prefix)
	})
	if len(groupBy(drafts, (*eventBuilder).versionGroup)) > 1 {
		return nil
	}
	return drafts
}

func isExamples(folder string) bool { return strings.EqualFold(folder, "examples") }

func (j *joiner) addExample(d *eventBuilder, file string) {
	if slices.ContainsFunc(d.Message.Examples, func(e catalog.Example) bool { return e.At.File == file }) {
		return
	}
	example, findings := j.Library.Example(file)
	d.Findings.Add(findings...)
	if example != nil {
		d.Examples = append(d.Examples, *example)
		d.inputs = append(d.inputs, catalog.DigestOf(file, string(example.Payload)))
	}
}
