package payload

import (
	"context"
	"fmt"
	"io"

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
}

// Summary counts the messages of one run.
type Summary struct {
	Event   string `json:"event"`
	Version string `json:"version,omitempty"`
	// Valid is false until a message has been checked.
	Valid   bool `json:"valid"`
	Checked int  `json:"checked"`
	Invalid int  `json:"invalid"`
	// Unchecked counts those of Invalid that only could not be checked.
	Unchecked int `json:"unchecked,omitzero"`
	// Envelopes counts the messages that were whole CloudEvents or had headers.
	Envelopes int `json:"envelopes"`
}

// Summary returns the summary of a run that has checked nothing yet.
func (c *Checker) Summary() Summary { return Summary{Event: c.Event.ID, Version: c.Event.Version()} }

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
		for _, v := range result.Violations {
			faults = append(faults, Fault{File: file, Line: result.Line, Path: v.Path, Rule: v.Rule, Message: v.Message})
		}
	}
	s.Valid = s.Checked > 0 && s.Invalid == 0
	return faults
}

// Sentence returns the summary in words.
func (s Summary) Sentence() string {
	name := s.Event
	if s.Version != "" {
		name += "@" + s.Version
	}
	switch {
	case s.Checked == 0:
		return "There is no payload to check."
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
