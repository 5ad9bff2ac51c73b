package payload

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"eventbook/catalog"
)

// MaxFaults is the most faults that a Verdict lists.
const MaxFaults = 1000

// Fault is a violation with the file and line of its message.
type Fault struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line"`
	Path    string `json:"path"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
	// Version is set if the message names another version than the one that was asked for.
	Version string `json:"version,omitempty"`
}

// Summary counts the messages of one run.
type Summary struct {
	Event string `json:"event"`
	// Version is the one that was asked for, unless every message names one other.
	Version string `json:"version,omitempty"`
	// Valid is false until a message has been checked, and if there are UncheckedRules.
	Valid   bool `json:"valid"`
	Checked int  `json:"checked"`
	Invalid int  `json:"invalid"`
	// Unchecked counts those of Invalid that only could not be checked.
	Unchecked int `json:"unchecked,omitzero"`
	// Envelopes counts the messages that were whole CloudEvents or had headers.
	Envelopes int `json:"envelopes"`
	// Named counts the messages that name their schema, by the version that they were held against.
	Named []NamedCount `json:"named,omitempty"`
	// UncheckedRules are those rules of the schema that no message was held to.
	UncheckedRules []string `json:"uncheckedRules,omitempty"`

	asked string
}

// NamedCount is how many messages name one version in one way.
type NamedCount struct {
	Version string `json:"version"`
	By      string `json:"by"`
	Count   int    `json:"count"`
}

// Summary returns the summary of a run that has checked nothing yet.
func (c *Checker) Summary() Summary {
	return Summary{Event: c.Event.ID, Version: c.Event.Version(), UncheckedRules: UncheckedRules(c.Event.Message.Payload), asked: c.Event.Version()}
}

// Count adds results from a file, and returns their faults.
func (s *Summary) Count(file string, results []Result) (faults []Fault) {
	for _, result := range results {
		s.Checked++
		if !result.Valid() {
			s.Invalid++
		}
		if result.Unchecked() {
			s.Unchecked++
		}
		if result.Form == CloudEvent || result.Form == WithHeaders {
			s.Envelopes++
		}
		var other string
		if result.Named != nil {
			s.countNamed(result.Named)
			if result.Named.Version != s.asked {
				other = result.Named.Version
			}
		}
		for _, v := range result.Violations {
			faults = append(faults, Fault{File: file, Line: result.Line, Path: v.Path, Rule: v.Rule, Message: v.Message, Version: other})
		}
	}
	s.Valid = s.Checked > 0 && s.Invalid == 0 && len(s.UncheckedRules) == 0
	s.Version = s.asked
	if len(s.Named) > 0 && s.countOf(s.Named[0].Version) == s.Checked {
		s.Version = s.Named[0].Version
	}
	return faults
}

func (s *Summary) countNamed(named *NamedVersion) {
	i := slices.IndexFunc(s.Named, func(n NamedCount) bool { return n.Version == named.Version && n.By == named.By })
	if i < 0 {
		i, s.Named = len(s.Named), append(s.Named, NamedCount{Version: named.Version, By: named.By})
		for _, rule := range UncheckedRules(named.checker.Event.Message.Payload) {
			if !slices.Contains(s.UncheckedRules, rule) {
				s.UncheckedRules = append(s.UncheckedRules, rule)
			}
		}
	}
	s.Named[i].Count++
}

// countOf returns how many messages name a version, in any way.
func (s *Summary) countOf(version string) (count int) {
	for _, named := range s.Named {
		if named.Version == version {
			count += named.Count
		}
	}
	return count
}

// Sentence returns the summary in words: the verdict, the other versions that
// messages have named, and whether any rules were not checked.
func (s Summary) Sentence() string {
	sentences := []string{s.verdict()}
	for _, named := range s.Named {
		switch {
		case named.Version == s.asked:
		case named.Count == s.Checked:
			sentences = append(sentences, "That is the version that the "+named.By+" names.")
		default:
			sentences = append(sentences, fmt.Sprintf("Version %s was used for %d of them, since the %s names it.", named.Version, named.Count, named.By))
		}
	}
	if count := len(s.UncheckedRules); count > 0 && s.Checked > 0 {
		sentences = append(sentences, "Eventbook cannot check "+catalog.Count(count, "rule")+" of the schema, so no payload counts as valid.")
	}
	return strings.Join(sentences, " ")
}

func (s Summary) verdict() string {
	name := s.Event
	if s.Version != "" {
		name += "@" + s.Version
	}
	switch {
	case s.Checked == 0:
		return "There is no payload to check."
	case s.Invalid == 0 && len(s.UncheckedRules) > 0:
		return "No fault was found in " + catalog.Count(s.Checked, "payload") + " as " + name + "."
	case s.Checked == 1 && s.Invalid == 0:
		return "The payload is valid as " + name + "."
	case s.Checked == 1 && s.Unchecked == 1:
		return "The payload could not be checked as " + name + "."
	case s.Checked == 1:
		return "The payload is not valid as " + name + "."
	case s.Invalid == 0:
		return fmt.Sprintf("All %d payloads are valid as %s.", s.Checked, name)
	case s.Unchecked == s.Invalid:
		return fmt.Sprintf("%d of %d payloads could not be checked as %s.", s.Unchecked, s.Checked, name)
	case s.Unchecked > 0:
		return fmt.Sprintf("%d of %d payloads failed as %s, and %d more could not be checked.", s.Invalid-s.Unchecked, s.Checked, name, s.Unchecked)
	}
	return fmt.Sprintf("%d of %s failed as %s.", s.Invalid, catalog.Count(s.Checked, "payload"), name)
}

// Verdict is the whole outcome of a run that is small enough to hold.
type Verdict struct {
	Summary
	Errors []Fault `json:"errors"`
	// More counts the faults past MaxFaults.
	More int `json:"moreErrors,omitzero"`
}

// CheckAll checks all of a stream.
func (c *Checker) CheckAll(ctx context.Context, r io.Reader) (Verdict, error) {
	v := Verdict{Summary: c.Summary(), Errors: []Fault{}}
	err := c.Stream(ctx, r, func(results []Result) error {
		faults := v.Count("", results)
		kept := min(len(faults), MaxFaults-len(v.Errors))
		v.Errors, v.More = append(v.Errors, faults[:kept]...), v.More+len(faults)-kept
		return nil
	})
	return v, err
}
