// Package join turns what the readers found in single files into one Snapshot:
// it matches subscribers to publishers, applies inherited contracts, attaches
// manuals and examples, and gives everything its id.
//
// It runs on every reload, so its work is linear in the catalog. It is not a
// pure function of the parts: it asks a Library for the manuals, examples and
// owners that go with the events, and the Library reads those files on demand.
// Given the same parts and the same answers, it gives the same snapshot.
package join

import (
	"eventbook/catalog"
	"eventbook/catalog/format/copies"
	"eventbook/catalog/support/parallel"
)

// Input is all that a snapshot is made from.
type Input struct {
	Config *catalog.Config
	Parts  []*catalog.Part
	// Findings are those that belong to no part, such as a file's syntax error.
	Findings catalog.Findings
	Library  Library
	// Previous is the memory of any other join, or nil. It only saves work.
	Previous Cache
}

// Library holds the files that accompany contracts. They cannot all be read
// ahead: which of a repository's many Markdown and JSON files count depends on
// the events that the catalog turns out to have. The loader implements it, and
// records each file that it reads this way as an input of the snapshot.
type Library interface {
	// MarkdownFiles lists the Markdown that no part stands for, in order.
	MarkdownFiles() []MarkdownFile
	// Markdown returns one of those, or nil when it cannot be read.
	Markdown(path string) *catalog.Markdown
	// ExampleFiles lists the JSON and YAML files below folders named examples, in order.
	ExampleFiles() []string
	// Example reads one of those. It returns nil with findings for a broken file.
	Example(path string) (*catalog.Example, catalog.Findings)
	// Owner returns the owner that CODEOWNERS gives a file, or nil.
	Owner(path string) *catalog.Fact[catalog.Owner]
}

// MarkdownFile is what is known of a Markdown file before it is read.
type MarkdownFile struct {
	Path string
	// HasOwnFrontMatter reports that its front matter may name an event or hold a flow.
	HasOwnFrontMatter bool
	// Included reports that it may stand alone, as a guide or a flow.
	Included bool
}

// joiner holds the snapshot while it is being built.
type joiner struct {
	Input
	snapshot *catalog.Snapshot
	cache    Cache
	services map[string]*serviceBuilder
	// keyed holds the services that have a key, by it.
	keyed map[string]*serviceBuilder
	// serviceOf gives the service of each part that describes one.
	serviceOf map[*catalog.Part]*serviceBuilder
	// routes holds the channels that parts define by key.
	routes map[string]definedRoute
	// specified holds what AsyncAPI documents say about keyed messages, by key.
	specified map[string][]specifiedUse
	// documentTitles holds the titles of those documents, by the key of their service.
	documentTitles map[string][]string
	builders       []*eventBuilder
	// platformEvents holds the parts that define Salesforce's events, by address.
	platformEvents map[string]*catalog.Part
	// usedAsManual marks the Markdown files that serve as manuals.
	usedAsManual map[string]bool
	// These two are made when they are first needed.
	selectorCache     *eventSelector
	otherServiceNames map[string]*serviceBuilder
}

// Snapshot joins the input. The caller sets the result's Files and Digest.
func Snapshot(in Input) (*catalog.Snapshot, Cache) {
	j := &joiner{
		Input:        in,
		cache:        make(Cache, len(in.Parts)),
		services:     map[string]*serviceBuilder{},
		keyed:        map[string]*serviceBuilder{},
		serviceOf:    make(map[*catalog.Part]*serviceBuilder, len(in.Parts)),
		routes:       map[string]definedRoute{},
		usedAsManual: map[string]bool{},
		snapshot: &catalog.Snapshot{
			Config:         in.Config,
			Aliases:        map[string][]*catalog.Event{},
			ServiceAliases: map[string]*catalog.Service{},
			Titles:         map[string]string{},
			Pages:          map[string]string{},
		},
	}
	j.snapshot.Findings.Add(in.Findings...)
	j.Parts, j.snapshot.Copies = copies.Merge(j.Parts)
	j.mergeSpecifications()
	j.gatherPlatformEvents()
	j.gatherServices()
	j.gatherRoutes()
	j.matchUses()
	j.matchKeyedMessages()
	j.applyStatedFacts()
	j.attachExamples()
	j.comparePlatformEvents()
	entities := j.applyEntities()
	j.nameEvents()
	j.setChannelContracts()
	parallel.Do(j.gatherChannels, func() {
		j.finishServices()
		j.assignOwners()
	})
	j.attachListeners()
	j.recordEntities(entities)
	j.gatherGuidesAndFlows()
	j.gatherTypes()
	parallel.Do(func() {
		// The first copies whole events and the second writes to them, so they must not overlap.
		j.indexAliases()
		j.setRevisions()
	}, func() {
		j.indexPages()
		j.indexLinkPaths()
	})
	j.linkCopies()
	j.snapshot.Findings = j.snapshot.Findings.Sorted()
	return j.snapshot, j.cache
}

func (j *joiner) report(findings ...catalog.Finding) { j.snapshot.Findings.Add(findings...) }
