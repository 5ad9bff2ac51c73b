package catalog

// FromBackstage is the Fact.From of what a Backstage entity says about a contract.
const FromBackstage = "Backstage"

// Entity is a component, an API or a group in Backstage's software catalog. It defines no
// event, but says who owns the contracts that other parts define, and who uses them.
type Entity struct {
	// Ref names the entity as kind:namespace/name, in lower case.
	Ref string
	// Name is the entity's own, Title its name for people.
	Name, Title, Description string
	At                       Position
	// Contract holds the owner, the system as the domain, and the lifecycle as the status.
	Contract Contract
	// API and Group give the kind. With neither, it is a component.
	API, Group bool
	// Definition is the file that defines an API, or "" if it is not in the catalog.
	// An API with its definition in place shares a Part with it, and has Inline set.
	Definition string
	Inline     bool
	// Provides and Consumes hold the Refs of a component's APIs.
	Provides, Consumes []Text
}

// Described says which parts of a catalog Backstage's own files describe. Every
// value is a reference such as "api:default/depot-events". The maps are nil without such files.
type Described struct {
	// Refs holds the reference of every entity that was read.
	Refs map[string]bool
	// Components goes by a service's id, APIs by an event's, and Groups by a team's.
	Components, APIs, Groups map[string]string
}
