package catalog

import "time"

// ConfigFile is the name of the optional configuration at a catalog's root.
const ConfigFile = "eventbook.yaml"

// ExportManifest is the name of the file in which an export lists what it has written.
const ExportManifest = ".eventbook-export"

// Config is the content of eventbook.yaml. Patterns are doublestar globs of
// paths from the catalog's root, as Match reads them.
type Config struct {
	Title       string
	Description string
	Teams       []*TeamDefinition
	// Include and Exclude choose the files that count as contracts.
	Include, Exclude Patterns
	// Refs says which folders stand for which URLs in a $ref.
	Refs []RefMapping
	// PublishMeansSend matches the AsyncAPI 2 files whose authors wrote publish
	// for what the application sends.
	PublishMeansSend Patterns
	// EventSchemas and TypeSchemas overrule the guess at whether a schema with
	// no document around it is an event or a shared type.
	EventSchemas, TypeSchemas Patterns
	// Events and Defaults state keys of x-contract for events, over and under
	// what the events' own files say. A later entry wins over an earlier one.
	Events, Defaults []*EventSettings
	// Services describes services and their subscriptions.
	Services []*ServiceSettings
	// Rules sets severities.
	Rules map[Rule]Fact[Severity]
	// Conventions are the house rules for new events, channels and fields.
	Conventions Conventions
	// Waivers excuse changes that leave no other place for one, such as the removal of a service.
	Waivers []Waiver
	// RecoveryTime is how long a subscriber may be down. Retention must be longer.
	RecoveryTime time.Duration
	// EditURL is the link that edits a file, with {path} and {line} to fill in.
	EditURL string
	// Sources are without their credentials. SourceEditURLs holds the EditURL of each that sets one.
	Sources        []Source
	SourceEditURLs map[string]string
	// Written is what the root's file says, whatever flags, sources or a base put in its place.
	Written WrittenConfig
}

// WrittenConfig lets a review tell what a change does to the configuration.
type WrittenConfig struct {
	// Settings holds each setting by its key.
	Settings map[string]WrittenSetting
	Refs     []RefMapping
}

// WrittenSetting is one setting of eventbook.yaml.
type WrittenSetting struct {
	At Position
	// Digest ignores the layout of its value.
	Digest Digest
}

// RefMapping says that the URLs below a prefix are the files below a folder.
type RefMapping struct {
	Prefix, Folder string
	// Source, if set, is the only source whose references it serves.
	Source string
}
