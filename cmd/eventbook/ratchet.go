package main

import (
	"bytes"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/memo"
)

// baselineOf returns the state whose findings a change does not answer for.
func baselineOf(fork, head tree.Side, changes *change.Report) lint.Baseline {
	earlier := map[*catalog.Event]*catalog.Event{}
	for _, reviewed := range changes.Events {
		switch {
		case reviewed.After == nil || reviewed.OtherSender:
		case reviewed.Beside:
			// A version beside the old one is new, and held to the standard of today.
			earlier[reviewed.After] = nil
		default:
			earlier[reviewed.After] = reviewed.Before
		}
	}
	var edited memo.Map[string, bool]
	return lint.Baseline{Snapshot: fork.Snapshot, Earlier: earlier, Edited: func(file string) bool {
		return edited.Get(file, func() bool { return !bytes.Equal(contentOf(fork.Files, file), contentOf(head.Files, file)) })
	}}
}

// contentOf returns a file with its line endings as git keeps them, or nil if it cannot be read.
func contentOf(files tree.Tree, file string) []byte {
	resolved, _, exists := tree.Resolve(files, file)
	if !exists {
		return nil
	}
	content, _, _ := files.Read(resolved)
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
}

// addSince adds findings from outside the files to the report on a change. Nobody knows what
// held before it, so the change answers for those about the events that it touches.
func addSince(baseline lint.Baseline, checked *lint.Report, snapshot *catalog.Snapshot, outside []lint.ExternalFinding) *lint.Report {
	isTouched := func(f lint.ExternalFinding) bool {
		_, touched := baseline.Earlier[f.Event]
		return touched
	}
	untouched, _ := lint.Judge(snapshot, slices.DeleteFunc(slices.Clone(outside), isTouched))
	checked.Existing = append(checked.Existing, untouched...)
	return checked.With(snapshot, slices.DeleteFunc(outside, func(f lint.ExternalFinding) bool { return !isTouched(f) }))
}
