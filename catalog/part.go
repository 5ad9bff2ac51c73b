package catalog

// Part is what a reader finds in one file, with all that the file refers to.
// Package join turns the parts of a catalog into a Snapshot.
type Part struct {
	// File is the file that was read.
	File       string
	FileFormat FileFormat
	// Digest covers every file that the reader looked at. The loader sets it.
	Digest Digest
	// Application is the service that the file describes, if any. Uses belong to it.
	Application *Application
	Uses        []*Use
	// Messages are defined here and found by their Key: Uses in other files refer to them.
	Messages []*Message
	// Channels are defined here and found by their Key.
	Channels []*Route
	// EmptyUses are those of the channels for which the file names no message. A
	// channel without operations has one that only mentions it.
	EmptyUses []*Use
	Teams     []*TeamDefinition
	Domains   []*DomainDefinition
	Guides    []*Guide
	Flows     []*Flow
	Types     []*SharedType
	// Entities are what Backstage says about the contracts of other parts.
	Entities []*Entity
	// CoveredFiles lists files that this part stands for, and that must not be read
	// as contracts of their own.
	CoveredFiles []string
	// Specifications lists AsyncAPI documents that describe again what keyed
	// parts do. They add only what those leave unsaid.
	Specifications []string
	// LinkPaths are paths other than File by which manuals link to its page.
	LinkPaths []string
	// Findings are those that concern no single message.
	Findings Findings
}

// Application is a service as one file describes it.
type Application struct {
	// Key is the id by which other files refer to it, in formats that have one.
	Key         string
	Title       string
	Summary     string
	Description string
	// FormerTitle is the file's own title, where Title is that of a later version. Links may still have it.
	FormerTitle string
	// Spec names the file's format, as in "AsyncAPI 3.1.0".
	Spec string
	// FileFormat is that of the part. The loader sets it.
	FileFormat FileFormat
	At         Position
	// Contract holds x-contract on info over info.version and info.contact.
	Contract Contract
	Servers  []*Server
	Tags     []string
	Links    []Link
	// Manual is set by formats that hold the manual in the same file.
	Manual *Manual
}

// Action is what an application does with a message.
type Action string

// The actions. Mention is that of a message that no operation uses.
const (
	Send    Action = "send"
	Receive Action = "receive"
	Mention Action = ""
)

// Role says whether an application owns a message's contract, where it says so itself.
type Role string

// The roles. Without one, a sender owns the contract.
const (
	Provider Role = "provider"
	Client   Role = "client"
)

// Use is one message that an application sends or receives on one channel.
type Use struct {
	Action Action
	Role   Role
	At     Position
	// Message is the application's own copy or a shared definition. The uses of
	// one definition within a Part share the pointer. It is nil with MessageKey.
	Message *Message
	// MessageKey refers to a Message in another Part. Consumer.Versions then
	// selects the versions, for a sender too; without it the latest is meant.
	MessageKey string
	// ServiceTitle is the title of the service that acts, where a message's own file says so.
	ServiceTitle string
	// Route is nil when no channel is stated. One with only a Key refers to a
	// Route in another Part.
	Route *Route
	// Operation is the operation's id; Summary and Description are its own.
	Operation   string
	Summary     string
	Description string
	Security    []Security
	Bindings    []Binding
	Consumer    Consumer
	// Answered reports that the message is a request, to which the operation has a reply.
	Answered bool
	// RepliesTo holds the requests that this message answers, and ReplyAddress
	// the runtime expression that says where the reply goes.
	RepliesTo    []*Message
	ReplyAddress string
}

// TeamDefinition is a team as eventbook.yaml or an EventCatalog file describes it.
type TeamDefinition struct {
	Key string
	Contact
	Description string
	// Aliases are other names for the team, such as its CODEOWNERS handle.
	Aliases []string
	Members []string
	// Mentions are the handles that reach the team in a pull request, each with its @.
	Mentions []string
	// Unlisted marks one that is shown only if it owns something, such as an individual.
	Unlisted bool
	At       Position
}

// DomainDefinition is a domain as a file describes it.
type DomainDefinition struct {
	Key, Title, Summary string
	Owner               *Fact[Owner]
	// Services holds the keys of applications that belong to it.
	Services []string
	// Parent is the key of the domain whose folder holds it, and Subdomains has the keys of those that it lists.
	Parent     string
	Subdomains []string
	Manual     *Manual
	At         Position
}
