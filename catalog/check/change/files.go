package change

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
)

// MaxUnclassified is the most passing differences that are listed for one file. The rest are counted.
const MaxUnclassified = 50

// fileComparison makes a review complete. After the events have been compared
// by the rules, it compares the changed files as plain data, and accounts for
// each difference: the rules have listed it, or it lies in a schema that is then
// compared by itself, or it is unclassified. It knows no contract format.
type fileComparison struct {
	comparer   *comparer
	tip        *tipIndex
	old, now   *catalogSide
	readErrors map[string]catalog.Finding
	listed     *listedIndex
	// moves gives the new file of what an old file defined.
	moves map[string]string
	// events holds the reviews of the events, and reviewOf the index of each earlier version's.
	events   []Event
	reviewOf map[*catalog.Event]int
	// standalone holds the reviews of schemas that are no event's, and unowned the changes that belong only to a file.
	standalone []Event
	unowned    changeList
	// comparedNodes marks the schemas within documents that have been compared by themselves.
	comparedNodes map[[2]*document.Node]bool
	eventFields   map[catalog.Position]bool
	// passing counts the passing differences of each file.
	passing map[string]int
	// changedAPIs marks the files whose HTTP API is listed as changed.
	changedAPIs map[string]bool
	// bringsErrors reports that more is unread than before, and not only under another name.
	bringsErrors func() bool
}

func newFileComparison(j *comparer, tip *tipIndex, old, now *catalogSide) *fileComparison {
	return &fileComparison{
		comparer: j, tip: tip, old: old, now: now, readErrors: newReadErrors(old.Snapshot, now.Snapshot), listed: newListedIndex(),
		moves: map[string]string{}, reviewOf: map[*catalog.Event]int{}, comparedNodes: map[[2]*document.Node]bool{}, passing: map[string]int{},
		changedAPIs: map[string]bool{},
		bringsErrors: sync.OnceValue(func() bool {
			_, more := newBrokenReference(old.Findings, now.Findings)
			return more
		}),
	}
}

// compareFiles returns the reviews of the events, with all that they leave out added.
func (j *comparer) compareFiles(events []Event, tip *tipIndex, after *catalog.Snapshot) []Event {
	c := newFileComparison(j, tip, newCatalogSide(tip.Fork, after), newCatalogSide(after, tip.Fork))
	c.events = events
	unpaired := map[*catalog.Event]bool{}
	for i := range events {
		e := &events[i]
		c.listed.addEvent(e)
		if e.Before == nil || e.After == nil {
			unpaired[e.Event()] = true
		} else if !e.Beside {
			c.reviewOf[e.Before] = i
		}
	}
	for _, e := range events {
		if e.NowShared {
			c.now.touched = append(c.now.touched, e.After)
		}
	}
	c.old.cover(unpaired)
	c.now.cover(unpaired)
	for i := range events {
		if e := &events[i]; len(e.Changes) > 0 {
			c.old.noteChanged(e.Before)
			c.now.noteChanged(e.After)
		}
	}
	c.compareAddressesByFile()
	c.compareEmptyChannels()
	c.compareTopLevelSchemas()
	c.compareContractFiles()
	c.compareAuxiliaryFiles()
	c.compareSettings()
	slices.SortStableFunc(c.events, func(a, b Event) int { return cmp.Compare(a.Event().ID, b.Event().ID) })
	return slices.Concat(c.events, c.standalone, c.reviewsOfFiles())
}

// counterpart returns the later state of a version of an event, or nil.
func (c *fileComparison) counterpart(event *catalog.Event) *catalog.Event {
	if i, reviewed := c.reviewOf[event]; reviewed {
		return c.events[i].After
	}
	return withVersion(versionsOf(c.now.Event(event.ID)), event.Version())
}

// addToEvent adds changes to the review of a version of the earlier state, under its exemptions.
func (c *fileComparison) addToEvent(event *catalog.Event, fs changeList) {
	later := c.counterpart(event)
	if later == nil || len(fs) == 0 {
		return
	}
	if _, reviewed := c.reviewOf[event]; !reviewed {
		c.reviewOf[event] = len(c.events)
		c.events = append(c.events, Event{Pair: Pair{Before: event, After: later}})
	}
	review := &c.events[c.reviewOf[event]]
	if !review.Judged && len(review.Changes) == 0 {
		c.comparer.setVerdicts(review)
	}
	for _, f := range fs {
		f.Event, f.Version = later.ID, later.Version()
		if f.Kind != Unclassified {
			c.listed.add(f.Change)
		}
	}
	*review = review.judged(fs, newExemptionCheck(review.Pair, c.tip, c.now.Snapshot, c.comparer.today), c.tip)
}

// pairFiles pairs the changed files by path, and then by what has moved from one to another.
func (c *fileComparison) pairFiles() []matchedPair[string] {
	for _, event := range c.old.touched {
		if later := c.counterpart(event); later != nil {
			c.moves[event.Message.At.File] = cmp.Or(c.moves[event.Message.At.File], later.Message.At.File)
			if event.Manual != nil && later.Manual != nil {
				c.moves[event.Manual.At.File] = later.Manual.At.File
			}
		}
	}
	for _, service := range c.old.Services {
		if later := c.now.Service(service.ID); later != nil && len(service.Files) == 1 && len(later.Files) == 1 {
			c.moves[service.Files[0]] = later.Files[0]
		}
	}
	roles := []document.FileRole{document.ContractFile, document.SchemaFile}
	m := matcher[string]{olds: pointers(c.old.changedWithRole(roles...)), news: pointers(c.now.changedWithRole(roles...))}
	m.by(func(name *string) string { return *name })
	m.between(func(name *string) string { return c.moves[*name] }, func(name *string) []string { return []string{*name} })
	m.between(c.old.contentKey, func(name *string) []string { return []string{c.now.contentKey(name)} })
	m.by(func(name *string) string { return path.Base(*name) })
	if len(c.old.Services) == 1 && len(c.now.Services) == 1 {
		// Two single documents are each other's counterpart, whatever they are called.
		m.between(c.old.documentKey, func(name *string) []string { return []string{c.now.documentKey(name)} })
	}
	// Contracts go first, so that a schema file is met through the event that refers to it.
	all := m.all()
	isSchema := func(match matchedPair[string]) int {
		return int(max(c.old.inventory[nameOf(match.old)].Role, c.now.inventory[nameOf(match.now)].Role))
	}
	slices.SortStableFunc(all, func(a, b matchedPair[string]) int { return isSchema(a) - isSchema(b) })
	return all
}

func nameOf(name *string) string {
	if name == nil {
		return ""
	}
	return *name
}

// documentKey returns one text for all the files that describe a service, and "" for others.
func (s *catalogSide) documentKey(name *string) string {
	if s.serviceOf(*name) == "" {
		return ""
	}
	return "document"
}

// contentKey returns a text that two files share if one is the other, moved.
func (s *catalogSide) contentKey(name *string) string {
	if file := s.files.Open(*name); file != nil && file.Root != nil {
		return catalog.DigestOf(string(file.Root.JSON())).String()
	}
	return ""
}

func (c *fileComparison) compareContractFiles() {
	differ := datadiff.New(c.old.resolve, c.now.resolve)
	for _, match := range c.pairFiles() {
		oldName, newName := nameOf(match.old), nameOf(match.now)
		if cause := c.now.readError(newName); cause != nil {
			c.addUnreadableFile(*cause)
			continue
		}
		if c.old.readError(oldName) != nil {
			// The report has the old side as a gap, and all that the file now holds as added.
			continue
		}
		olds, news := c.old.documents(oldName), c.now.documents(newName)
		for i := range max(len(olds), len(news)) {
			differ.Compare(nodeAt(olds, i), nodeAt(news, i))
		}
	}
	// Schemas go first, since their changes explain other differences.
	var rest []placedDifference
	for _, step := range differ.Differences() {
		difference := c.place(step)
		if !c.compareEnclosingSchema(difference) {
			rest = append(rest, difference)
		}
	}
	for _, difference := range rest {
		if c.hideSecrets(difference.Step) {
			c.account(difference)
		}
	}
	if differ.Exhausted() {
		at := catalog.Position{File: c.now.changed[0], Line: 1}
		c.unowned.add(location{part: File, newPos: at}, Breaking, Undecided, "the changed files are too large to be compared in full.")
	}
}

func nodeAt(nodes []*document.Node, i int) *document.Node {
	if i < len(nodes) {
		return nodes[i]
	}
	return nil
}

// addUnreadableFile fails a changed file that cannot be read in full, unless its events or schemas fail for that already.
func (c *fileComparison) addUnreadableFile(cause catalog.Finding) {
	if !c.listed.unreadable[cause.File] {
		f := unreadable("the file", cause)
		f.Part = File
		c.listed.add(f.Change)
		c.unowned = append(c.unowned, f)
	}
}

// compareAuxiliaryFiles lists the files that a reader opens by name, and whose
// change shows nowhere else. Their content is not quoted, since it may be no contract.
func (c *fileComparison) compareAuxiliaryFiles() {
	for _, event := range slices.Concat(c.old.touched, c.now.touched) {
		for _, example := range event.Examples {
			c.listed.files[example.At.File] = true
		}
	}
	for _, name := range c.now.changedWithRole(document.Auxiliary) {
		if _, existed := c.old.inventory[name]; !existed || c.old.entered[name] || c.now.entered[name] || c.listed.files[name] {
			continue
		}
		asWritten := func(*document.Node) *document.Node { return nil }
		differ := datadiff.New(asWritten, asWritten)
		differ.Compare(nodeAt(c.old.documents(name), 0), nodeAt(c.now.documents(name), 0))
		if len(differ.Differences()) > 0 {
			at := catalog.Position{File: name, Line: 1}
			c.unowned.add(location{part: File, oldPos: at, newPos: at}, Safe, Unclassified, "the file %s, which a contract is read with, changes.", name)
		}
	}
}

// reviewsOfFiles judges the changes that belong to no event and to no schema, file by file.
func (c *fileComparison) reviewsOfFiles() (reviews []Event) {
	for file, count := range c.passing {
		if count > MaxUnclassified {
			at := catalog.Position{File: file, Line: 1}
			c.unowned.add(location{part: File, oldPos: at, newPos: at}, Safe, Unclassified,
				"the file has %s, which pass and are not listed.", catalog.Count(count-MaxUnclassified, "more difference"))
		}
	}
	byFile := map[string]changeList{}
	for _, f := range c.unowned {
		byFile[f.At.File] = append(byFile[f.At.File], f)
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		fs := byFile[file].distinct()
		c.decideWithoutEvent(file, c.old.serviceOf(fs[0].Was.File), fs)
		reviews = append(reviews, Event{Backward: verdictOf(catalog.Yes), Forward: verdictOf(catalog.Yes)}.with(fs))
	}
	return reviews
}

// serviceOf returns the id of the service that a file describes, or "".
func (s *catalogSide) serviceOf(file string) string {
	if s.services == nil {
		s.services = map[string]*catalog.Service{}
		for _, service := range s.Services {
			for _, name := range service.Files {
				s.services[name] = service
			}
		}
	}
	if service := s.services[file]; service != nil {
		return service.ID
	}
	return ""
}

// decideWithoutEvent decides which changes of a schema or a file fail. Neither
// has a status, so only a waiver, a field's sunset or the rules can excuse one.
func (c *fileComparison) decideWithoutEvent(id, service string, fs changeList) {
	standIn := &catalog.Event{ID: id, Service: &catalog.Service{ID: service}, Message: &catalog.Message{Name: id}}
	check := newExemptionCheck(Pair{Before: standIn, After: standIn}, c.tip, c.now.Snapshot, c.comparer.today)
	// An event may have the same id, but its status and its fields are not these.
	check.current = standIn
	for _, f := range fs {
		if f.Kind != EventUnreadable {
			check.decide(f)
		}
	}
}
