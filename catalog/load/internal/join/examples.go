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
		events := eventsNearestTo(named[catalog.Slug(folders[1])], file, false)
		if len(events) == 0 {
			events = besideSchemas(named[catalog.Slug(folders[1])], strings.TrimSuffix(path.Dir(file), path.Join(folders...)))
		}
		if len(folders) == 3 {
			events = slices.DeleteFunc(events, func(ev *eventBuilder) bool { return ev.Version() != folders[2] })
		}
		if len(events) > 0 {
			j.addExample(slices.MinFunc(events, latestFirst), file)
		}
	}
}

// besideSchemas returns the versions of the one event below a prefix that is a
// bare schema. Such repositories keep examples/ next to schemas/, not within it.
func besideSchemas(events []*eventBuilder, prefix string) []*eventBuilder {
	events = slices.DeleteFunc(slices.Clone(events), func(ev *eventBuilder) bool {
		return len(ev.home.parts) > 0 || !strings.HasPrefix(ev.Message.At.File, prefix)
	})
	if len(groupBy(events, (*eventBuilder).versionGroup)) > 1 {
		return nil
	}
	return events
}

func isExamples(folder string) bool { return strings.EqualFold(folder, "examples") }

func (j *joiner) addExample(ev *eventBuilder, file string) {
	if slices.ContainsFunc(ev.Message.Examples, func(e catalog.Example) bool { return e.At.File == file }) {
		return
	}
	example, findings := j.Library.Example(file)
	ev.Findings.Add(findings...)
	if example != nil {
		ev.Examples = append(ev.Examples, *example)
		ev.inputs = append(ev.inputs, catalog.DigestOf(file, string(example.Payload)))
	}
}
