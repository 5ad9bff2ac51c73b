package catalog

// Manual is a Markdown text: a user manual, a guide, or the prose of a flow.
type Manual struct {
	// At is where Body starts. Relative links are read from its file.
	At Position
	// Title comes from the front matter or from a leading level-one heading,
	// which is then not part of Body.
	Title string
	// Body is plain Markdown, without front matter or MDX components.
	Body     string
	Headings []Heading
	Links    []ManualLink
	// Digest covers Title and Body.
	Digest Digest
}

// Heading is one heading of a manual.
type Heading struct {
	Level int
	Text  string
	// Anchor is the fragment that GitHub gives the heading, unique in its manual.
	Anchor string
	// Section is the expected section that the heading stands for, or "".
	Section ManualSection
	// Offset is where the heading's line starts in Body.
	Offset int
}

// ManualAnchor returns the fragment of a heading on a portal page, where it
// must not collide with the page's own.
func ManualAnchor(anchor string) string { return "manual-" + anchor }

// ManualSection is one of the sections that a user manual is expected to have.
type ManualSection string

// The expected sections.
const (
	SectionContext      ManualSection = "Domain context"
	SectionFlows        ManualSection = "Business process flows"
	SectionExamples     ManualSection = "Examples"
	SectionEdgeCases    ManualSection = "Edge cases and repair hints"
	SectionArchitecture ManualSection = "Architecture and dependencies"
)

// ManualSections lists the expected sections in their usual order.
func ManualSections() []ManualSection {
	return []ManualSection{SectionContext, SectionFlows, SectionExamples, SectionEdgeCases, SectionArchitecture}
}

// ManualLink is a link or an image whose target is a file of the catalog.
type ManualLink struct {
	// Target is the destination as written.
	Target string
	// File is the target's path from the catalog's root, or "" when it lies outside.
	File     string
	Fragment string
	Image    bool
	At       Position
}

// Markdown is a Markdown file that may be a manual, a guide or a flow.
type Markdown struct {
	Manual *Manual
	// Event is the front matter's event: a name, an id, or service/event.
	Event *Text
	// Contract and Fields hold the front matter's keys of x-contract.
	Contract Contract
	Fields   map[string]*FieldContract
	// Flow is set when the front matter has a flow.
	Flow *Flow
	// Findings count only when the catalog uses the file, since much Markdown
	// has front matter that is meant for other tools.
	Findings Findings
	// ContractFindings concern the keys behind Event, Contract and Fields. They
	// count only when those are used: a decision record has a status of its own.
	ContractFindings Findings
	// Digest covers the whole file.
	Digest Digest
}

// Guide is a guide or a decision record.
type Guide struct {
	// ID is its path below /docs/.
	ID     string
	Title  string
	Manual *Manual
}

// Flow is the expected order of events in a business process.
type Flow struct {
	ID, Title, Summary string
	Owner              *Fact[Owner]
	// Steps are in the order written. The first one starts the flow.
	Steps  []Step
	Manual *Manual
	At     Position
}

// Step is one node of a flow: an event, or something else that happens.
type Step struct {
	// Event refers to an event as Snapshot.Resolve reads it. It is empty for a
	// step that is no event, and Title then says what it is.
	Event string
	// Service is the id or key of a service that the step stands for.
	Service     string
	Title, Note string
	Next        []Branch
	At          Position
}

// Branch leads from one step to another.
type Branch struct {
	// To is an index into Flow.Steps.
	To int
	// When is the condition under which the branch is taken, if any.
	When string
}

// NamedLink ends the destination of a link that was made from an id alone. It is
// shown with the name that Snapshot.Titles has for its address.
const NamedLink = "?named"
