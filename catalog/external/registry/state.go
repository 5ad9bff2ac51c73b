package registry

import (
	"slices"
	"sync"
	"time"

	"eventbook/catalog/external/remote"
)

// State is a registry as it was read. It never changes.
type State struct {
	// Names lists every subject, sorted.
	Names []string
	// Mode is the default compatibility, spelled as in x-contract, or "".
	Mode string
	// Subjects holds those that were asked for. One that is not known to exist is nil.
	Subjects map[string]*Subject
	// refusals holds the replies for the names that the account may not ask for, and that are not listed for it.
	refusals map[string]error
	// at is when the reading began.
	at time.Time
}

// Subject is a sequence of schemas under one name.
type Subject struct {
	// Versions holds the newest first. Count may be more, past MaxVersions.
	Versions []*Version
	Count    int
	// Mode is the compatibility that holds for the subject, or "".
	Mode string
	// At is when the above was read. Problem is why a later attempt failed, or "".
	At      time.Time
	Problem remote.Problem
}

// Version is one registered schema with all that it refers to.
type Version struct {
	Number, ID int
	// kind is the schemaType, which a registry leaves out for Avro.
	kind string
	// sources holds the schema itself, and then its references, nearest first.
	sources []schemaText
	// compared holds the last comparison with each version of an event.
	compared sync.Map
}

// schemaText is a schema's text, under the name by which another refers to it.
type schemaText struct{ name, subject, text string }

// Cut reports whether the list of subjects may lack some. Apicurio ends it at
// a round number without saying so.
func (s *State) Cut() bool { return len(s.Names) > 0 && len(s.Names)%pageSize == 0 }

func (s *State) lists(name string) bool {
	_, listed := slices.BinarySearch(s.Names, name)
	return listed
}

// unread reports whether a subject was not asked for. It may exist without
// being listed, as an alias or in another context.
func (s *State) unread(name string) bool {
	_, asked := s.Subjects[name]
	return !asked
}

// version returns a version by its number, or nil. The subject may be nil.
func (s *Subject) version(number int) *Version {
	if s != nil {
		if i := slices.IndexFunc(s.Versions, func(v *Version) bool { return v.Number == number }); i >= 0 {
			return s.Versions[i]
		}
	}
	return nil
}
