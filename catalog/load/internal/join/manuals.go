package join

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// attachManuals gives services and events their manuals. It comes before ids
// are given, because a manual's front matter may set one.
func (j *joiner) attachManuals() {
	files := j.Library.MarkdownFiles()
	if len(files) == 0 {
		return
	}
	named := j.eventsByName()
	serviceManuals := map[string]string{}
	var unmarked []string
	// distant holds the manuals that lie outside the folders of the event that they name.
	var distant []MarkdownFile
	for _, file := range files {
		if file.HasOwnFrontMatter && j.isMarked(file) {
			if !j.attachMarked(file, named, false) {
				distant = append(distant, file)
			}
			continue
		}
		folder, name := path.Dir(file.Path), strings.ToLower(fileStem(file.Path))
		if name == "manual" || name == "readme" && serviceManuals[folder] == "" {
			serviceManuals[folder] = file.Path
		} else if name != "readme" {
			unmarked = append(unmarked, file.Path)
		}
	}
	for _, file := range unmarked {
		if events := eventsNearestTo(named[catalog.Slug(fileStem(file))], file, false); len(events) > 0 {
			j.attach(j.Library.Markdown(file), events)
		}
	}
	// These come last, so that a file elsewhere never displaces the owner's own manual.
	for _, file := range distant {
		j.attachMarked(file, named, true)
	}
	for _, s := range j.services {
		for _, folder := range s.folders {
			j.attachToService(s, serviceManuals[folder])
		}
	}
	j.inheritFrontMatter()
}

func fileStem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// eventsByName indexes events by every name under which a person may look for them.
func (j *joiner) eventsByName() map[string][]*eventBuilder {
	named := make(map[string][]*eventBuilder, len(j.builders))
	for _, ev := range j.builders {
		names := []string{ev.name, catalog.Slug(ev.Contract.ID.Get()), catalog.Slug(ev.Message.Title)}
		if ev.Message.FileFormat.Kind != catalog.ServiceDocument {
			names = append(names, catalog.Slug(ev.Message.Key))
			if file, _, _ := strings.Cut(path.Base(ev.Message.At.File), ".schema."); !isIndexPage(file) {
				names = append(names, catalog.Slug(fileStem(file)))
			}
		}
		for i, name := range names {
			if name != "" && !slices.Contains(names[:i], name) {
				named[name] = append(named[name], ev)
			}
		}
	}
	return named
}

// isIndexPage reports whether a file is called as every page of an EventCatalog is, so that its name is no event's.
func isIndexPage(file string) bool {
	return strings.EqualFold(path.Base(file), "index.md") || strings.EqualFold(path.Base(file), "index.mdx")
}

// eventsNearestTo returns the events whose folder most closely encloses a file. With
// anywhere, events whose folders do not enclose it count too, as farthest.
func eventsNearestTo(events []*eventBuilder, file string, anywhere bool) []*eventBuilder {
	var best []*eventBuilder
	bestDepth := 1
	if anywhere {
		bestDepth = 0
	}
	for _, ev := range events {
		depth := 0
		for _, folder := range append(slices.Clip(ev.home.folders), path.Dir(ev.Message.At.File)) {
			if isInFolder(file, folder) && catalog.SourceOf(file) == catalog.SourceOf(folder) {
				depth = max(depth, len(path.Clean("/"+folder)))
			}
		}
		if depth > bestDepth {
			best, bestDepth = nil, depth
		}
		if depth == bestDepth {
			best = append(best, ev)
		}
	}
	if len(best) == 0 {
		return nil
	}
	// The other versions of those events may lie in folders of their own.
	return slices.DeleteFunc(slices.Clone(events), func(ev *eventBuilder) bool {
		return !slices.Contains(best, ev) && (ev.Message.Key == "" || ev.Message.Key != best[0].Message.Key)
	})
}

// isMarked reports whether a file names its event or holds a flow.
func (j *joiner) isMarked(file MarkdownFile) bool {
	markdown := j.Library.Markdown(file.Path)
	return markdown != nil && (markdown.Event != nil || markdown.Flow != nil)
}

// attachMarked attaches a file to the event that it names. Without anywhere, it looks
// only at events whose folders enclose the file, and reports false if none does.
func (j *joiner) attachMarked(file MarkdownFile, named map[string][]*eventBuilder, anywhere bool) bool {
	markdown := j.Library.Markdown(file.Path)
	if markdown.Event == nil {
		return true
	}
	events := withoutCopies(eventsNearestTo(eventsNamed(named, markdown.Event.Value), file.Path, anywhere))
	source := catalog.SourceOf(file.Path)
	switch {
	case len(events) == 0 && !anywhere:
		return false
	case haveSeveralHomes(events):
		j.report(ambiguousName(*markdown.Event, events))
	case len(events) > 0 && source != "" && source != catalog.SourceOf(events[0].part.File):
		// Front matter can rename or retire an event, which is not for another team's repository to do.
		j.report(catalog.Warningf(catalog.RuleIgnoredKey, markdown.Event.At, "%s belongs to another repository, so this manual is not shown.", events[0].Name()).
			WithFix("Move the manual to the event's own repository, or to the root."))
	case len(events) > 0:
		j.attach(markdown, events)
	case file.Included:
		j.report(catalog.Warningf(catalog.RuleReference, markdown.Event.At, "The catalog has no event %q, so this manual is not shown.", markdown.Event.Value))
	}
	j.usedAsManual[file.Path] = true
	return true
}

// attach gives a manual to the versions of an event that have none yet.
func (j *joiner) attach(markdown *catalog.Markdown, events []*eventBuilder) {
	if markdown == nil {
		return
	}
	contract := markdown.Contract
	if len(events) > 1 {
		// Among several versions, a version in the front matter picks one, and cannot set theirs.
		if i := slices.IndexFunc(events, func(ev *eventBuilder) bool { return ev.Version() == contract.Version.Get() }); i >= 0 && contract.Version != nil {
			events = events[i : i+1]
		}
		contract.Version = nil
	}
	for _, ev := range events {
		if ev.Manual != nil && ev.Manual != ev.Message.Manual {
			continue
		}
		ev.Manual = markdown.Manual
		ev.override(&contract, markdown.Digest)
		ev.addFieldKeys(markdown.Fields)
		ev.Findings.Add(slices.Concat(markdown.Findings, markdown.ContractFindings)...)
		j.usedAsManual[markdown.Manual.At.File] = true
	}
}

func (j *joiner) attachToService(s *serviceBuilder, file string) {
	if s.Manual != nil || file == "" {
		return
	}
	if markdown := j.Library.Markdown(file); markdown != nil {
		s.Manual = markdown.Manual
		s.Findings.Add(markdown.Findings...)
		s.inputs = append(s.inputs, markdown.Digest)
		j.report(markdown.Findings...)
		j.usedAsManual[file] = true
		if strings.EqualFold(fileStem(file), "manual") {
			s.frontMatter = markdown
		}
	}
}

// inheritFrontMatter lets a service's manual.md state what its documents do
// not. That is how a folder of bare schemas gets one owner for all its events.
func (j *joiner) inheritFrontMatter() {
	for _, s := range j.services {
		if s.frontMatter == nil {
			continue
		}
		s.Findings.Add(s.frontMatter.ContractFindings...)
		j.report(s.frontMatter.ContractFindings...)
		app := *s.Application
		app.Contract, s.Application = app.Contract.WithDefaults(s.frontMatter.Contract.Inheritable()), &app
	}
	for _, ev := range j.builders {
		for _, view := range ev.withOtherSenders() {
			if front := view.home.frontMatter; front != nil {
				view.fallBackOn(&front.Contract, front.Digest)
			}
		}
	}
}
