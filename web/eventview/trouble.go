package eventview

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/source"
	"eventbook/web/wording"
)

// maxNamed is the most sources or files that one notice names.
const maxNamed = 3

// Notices says what is out of date or lacking anywhere in the catalog. It is for the
// views that draw on all of it: lists, maps, search, the calendar and the feed.
func (c Catalog) Notices() Notices {
	if c.Snapshot == nil {
		return nil
	}
	var notices Notices
	notices.add(NoticeConfiguration, catalog.Error, c.configurationText())
	notices.add(NoticeUnreadable, catalog.Error, unreadableFilesText(slices.DeleteFunc(slices.Clone(c.Snapshot.Unreadable), inConfiguration)))
	notices.add(NoticeMissingSource, catalog.Warning, missingText(c.sourcesThatAre(source.Missing), "What is defined there is missing here."))
	notices.add(NoticeStaleSource, catalog.Warning, staleText(c.sourcesThatAre(source.Stale), "What comes from there is"))
	return notices
}

// ServiceNotices says whether what a service's own files say is out of date.
func (c Catalog) ServiceNotices(service *catalog.Service) (notices Notices) {
	if fault := service.Unreadable; fault != nil {
		notices.add(NoticeUnreadable, catalog.Error,
			Text{strong("Its file cannot be read,"), plain(" so this is its last good description.")}.then(faultText(*fault)...))
	}
	own := holding(c.sourcesThatAre(source.Stale), []string{service.At.File})
	notices.add(NoticeStaleSource, catalog.Warning, staleText(own, "This description is"))
	return notices
}

// addTroubleNotices says which of the event's facts are out of date, or may be lacking.
func (s *Summary) addTroubleNotices(c Catalog) {
	s.Notices.add(NoticeConfiguration, catalog.Error, c.configurationText())
	if s.Fault != nil {
		consequence := " so this is its last good contract."
		if s.Historical != nil {
			consequence = " so its status is that of its last good contract."
		}
		s.Notices.add(NoticeUnreadable, catalog.Error, Text{strong("Its file cannot be read,"), plain(consequence)}.then(faultText(*s.Fault)...))
	} else {
		s.Notices.add(NoticeUnreadable, catalog.Warning, s.unreadablePartiesText())
	}

	// Any source may hold a subscriber, so a missing one concerns every event.
	lacking, severity := "Any subscriber there is not listed.", catalog.Info
	if len(s.Publishers) == 0 {
		lacking, severity = "The publisher's contract may be there, and say otherwise.", catalog.Warning
	}
	s.Notices.add(NoticeMissingSource, severity, missingText(c.sourcesThatAre(source.Missing), lacking))

	if stale := c.sourcesThatAre(source.Stale); len(stale) > 0 {
		own := holding(stale, s.ownFiles())
		s.Stale = len(own) > 0
		if s.Stale {
			s.Notices.add(NoticeStaleSource, catalog.Warning, staleText(own, "This contract is"))
		} else {
			s.Notices.add(NoticeStaleSource, catalog.Info, staleText(holding(stale, s.partyFiles()), "What services there say of this event is"))
		}
	}
}

// ownFiles lists the files that the event's contract is read from.
func (s *Summary) ownFiles() []string {
	files := []string{s.Message.At.File, s.Service.At.File}
	for _, schema := range []catalog.Schema{s.Message.Payload, s.Message.Headers} {
		if schema != nil {
			files = append(files, schema.Files()...)
		}
	}
	if s.Manual != nil {
		files = append(files, s.Manual.At.File)
	}
	return files
}

func (s *Summary) partyFiles() (files []string) {
	for _, party := range slices.Concat(s.Publishers, s.Subscribers) {
		files = append(files, party.Use.At.File)
	}
	return files
}

// unreadablePartiesText names the other services whose part is shown as it last could be read.
func (s *Summary) unreadablePartiesText() Text {
	var names Text
	for _, parties := range [][]catalog.Party{s.Publishers, s.Subscribers} {
		for i, party := range parties {
			if service := party.Service; service.Unreadable != nil && service != s.Service && (i == 0 || parties[i-1].Service != service) {
				names = append(names, link(service.Title, service.Path()))
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	return slices.Concat(Text{plain("A file of ")}, listed(names, maxNamed), Text{plain(" cannot be read, so its part in this event is shown as it last could be.")})
}

func inConfiguration(fault catalog.Finding) bool { return catalog.IsConfigFile(fault.File) }

// configurationText says that a configuration cannot be read. That concerns every
// page, since it decides which publishers and subscribers there are.
func (c Catalog) configurationText() Text {
	if c.Snapshot == nil {
		return nil
	}
	i := slices.IndexFunc(c.Snapshot.Unreadable, inConfiguration)
	if i < 0 {
		return nil
	}
	return Text{strong("A configuration cannot be read,"), plain(" so its edits have no effect yet.")}.then(faultText(c.Snapshot.Unreadable[i])...)
}

func unreadableFilesText(faults catalog.Findings) Text {
	const consequence = " Events are shown with their last good contracts, where there are any."
	switch len(faults) {
	case 0:
		return nil
	case 1:
		return Text{strong("A file cannot be read."), plain(consequence)}.then(faultText(faults[0])...)
	}
	names := make(Text, len(faults))
	for i, fault := range faults {
		names[i] = code(wording.FileLine(fault.Position))
	}
	return slices.Concat(Text{strong("Some files cannot be read:"), plain(" ")}, listed(names, maxNamed), Text{plain("." + consequence)}).
		then(link("See the errors", "/findings?severity=error"), plain("."))
}

func faultText(fault catalog.Finding) Text {
	return Text{code(wording.FileLine(fault.Position)), plain(": " + fault.Message)}
}

func (c Catalog) sourcesThatAre(health source.Health) (states []source.State) {
	if c.Sources == nil {
		return nil
	}
	for i := range c.Sources.Parts {
		if state := &c.Sources.Parts[i].State; state.Health() == health {
			states = append(states, *state)
		}
	}
	return states
}

// holding returns the sources in which any of the files lies.
func holding(sources []source.State, files []string) []source.State {
	return slices.DeleteFunc(slices.Clone(sources), func(s source.State) bool {
		return !slices.ContainsFunc(files, func(file string) bool { return file != "" && catalog.SourceOf(file) == s.Name })
	})
}

func missingText(sources []source.State, consequence string) Text {
	if len(sources) == 0 {
		return nil
	}
	return append(sourceNames(sources), plain(" cannot be read. "+consequence))
}

// staleText names a time and no age, since a page is kept until the source's state changes.
func staleText(sources []source.State, subject string) Text {
	if len(sources) == 0 {
		return nil
	}
	oldest := slices.MinFunc(sources, func(a, b source.State) int { return a.LastSuccess.Compare(b.LastSuccess) })
	asOf := oldest.LastSuccess.UTC().Format("2 January 2006, 15:04 MST")
	if len(sources) > 1 {
		asOf += " or later"
	}
	return append(sourceNames(sources), plain(" cannot be updated. "+subject+" stale, as of "+asOf+"."))
}

// sourceNames starts a sentence with some sources, each a link to its row on the status page.
func sourceNames(sources []source.State) Text {
	names := make(Text, len(sources))
	for i, s := range sources {
		names[i] = link(cmp.Or(s.Name, s.Location), "/status#source-"+s.Name)
	}
	return append(Text{plain("The " + catalog.Plural(len(sources), "source") + " ")}, listed(names, maxNamed)...)
}
