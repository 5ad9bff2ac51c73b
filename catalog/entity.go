package catalog

// FromBackstage is the Fact.From of what a Backstage entity says about a contract.
const FromBackstage = "Backstage"

// Entity is a component or an API in Backstage's software catalog. It defines no
// event, but says who owns the contracts that other parts define, and who uses them.
type Entity struct {
	// Ref names the entity as kind:namespace/name, in lower case.
	Ref string
	// Name is the entity's own, Title its name for people.
	Name, Title, Description string
	At                       Position
	// Contract holds the owner, the system as the domain, and the lifecycle as the status.
	Contract Contract
	// API tells an API from a component.
	API bool
	// Definition is the file that defines an API, or "" if it is not in the catalog.
	// An API with its definition in place shares a Part with it, and has Inline set.
	Definition string
	Inline     bool
	// Provides and Consumes hold the Refs of a component's APIs.
	Provides, Consumes []Text
}
