package bare

import (
	"path"
	"slices"

	"eventbook/catalog"
)

// Classify tells events from shared types, and returns a part for each
// candidate. used reports whether a contract reaches a file. It reads no file,
// and leaves the candidates as they are.
func Classify(candidates []*Candidate, used func(file string) bool, config *catalog.Config) []*catalog.Part {
	s := survey(candidates)
	parts := make([]*catalog.Part, len(candidates))
	events := firstCopies{}
	for i, c := range candidates {
		parts[i] = &catalog.Part{File: c.File, FileFormat: c.format, Digest: c.digest, Findings: c.findings}
		typesOnly, forced := config.TypeSchemas.MatchInOwnSource(c.File), config.EventSchemas.MatchInOwnSource(c.File)
		if !forced && used(c.File) {
			typesOnly = true
		}
		found := slices.ContainsFunc(c.types, func(e *declaredType) bool { return s.isEvent(c, e) })
		// What is asked for, or is all that there is, is an event even without a sign of it.
		insist := forced || !found && s.sources[catalog.SourceOf(c.File)] == 1 && !c.foreign && !s.unrelated(c)
		for _, e := range c.types {
			if !typesOnly && (s.isEvent(c, e) || insist && !e.inner) {
				events.add(parts[i], c.stem, e.message)
			} else {
				parts[i].Types = append(parts[i].Types, e.sharedType(s.unrelated(c)))
			}
		}
	}
	reportUnread(candidates, parts, used)
	return parts
}

// neighbourhood is a folder, for the schemas of one format.
type neighbourhood struct {
	folder string
	format catalog.Format
}

// surroundings is what the candidates say about each other.
type surroundings struct {
	// held has the symbols that some schema holds as a part of itself, and
	// listed those that one offers as an alternative.
	held, listed map[string]bool
	// marking has the folders in and below which events are marked as such.
	marking map[neighbourhood]bool
	// serving has the folders that declare a gRPC service.
	serving map[neighbourhood]bool
	// files and sources count the candidates in each folder and in each source.
	files, sources map[string]int
}

func survey(candidates []*Candidate) surroundings {
	s := surroundings{
		held: map[string]bool{}, listed: map[string]bool{}, marking: map[neighbourhood]bool{}, serving: map[neighbourhood]bool{},
		files: map[string]int{}, sources: map[string]int{},
	}
	for _, c := range candidates {
		if c.Unread() {
			continue
		}
		folder := path.Dir(c.File)
		s.files[folder]++
		s.sources[catalog.SourceOf(c.File)]++
		for _, e := range c.types {
			into := s.held
			if e.choice {
				into = s.listed
			}
			for _, symbol := range e.uses {
				into[symbol] = true
			}
			if e.served {
				s.serving[neighbourhood{folder, e.format()}] = true
			}
			if e.typed {
				s.marking[neighbourhood{folder, e.format()}] = true
				if isEventFolder(path.Base(folder)) {
					s.marking[neighbourhood{path.Dir(folder), e.format()}] = true
				}
			}
		}
	}
	return s
}

// isEvent weighs the signs, the surest first.
func (s surroundings) isEvent(c *Candidate, e *declaredType) bool {
	switch {
	case c.foreign:
		return false
	case e.marked:
		return true
	case !e.record || s.held[e.symbol]:
		return false
	case e.eventLike:
		return true
	case e.typeLike || e.outshone && !e.stamped || s.unrelated(c) || c.shared || s.held[c.File] || s.listed[e.symbol] && !c.amongEvents:
		return false
	}
	return s.files[path.Dir(c.File)] == 1 && len(c.types) == 1 || !s.marksItsEvents(c.File, e.format())
}

// unrelated reports whether a file seems to have nothing to do with messaging.
func (s surroundings) unrelated(c *Candidate) bool {
	return !c.messaging && (c.otherPurpose || len(c.types) > 0 && s.serving[neighbourhood{path.Dir(c.File), c.types[0].format()}])
}

// marksItsEvents reports whether the events around a file carry a type, so that
// a schema without one is something else.
func (s surroundings) marksItsEvents(file string, format catalog.Format) bool {
	for folder := file; folder != catalog.SourceFolder(catalog.SourceOf(file)) && folder != "/"; {
		if folder = path.Dir(folder); s.marking[neighbourhood{folder, format}] {
			return true
		}
	}
	return false
}
