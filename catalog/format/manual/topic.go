package manual

import (
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
)

// sectionPhrases gives the words that mark each section, in the singular.
// The phrase that comes first in a heading wins, so that "Example flows" are
// examples; of two that start together, the longer does.
var sectionPhrases = map[string]catalog.ManualSection{
	"context": catalog.SectionContext, "overview": catalog.SectionContext, "background": catalog.SectionContext,
	"introduction": catalog.SectionContext, "purpose": catalog.SectionContext, "glossary": catalog.SectionContext,
	"domain model": catalog.SectionContext, "business meaning": catalog.SectionContext, "what it mean": catalog.SectionContext,
	"terminology": catalog.SectionContext, "concept": catalog.SectionContext,

	"flow": catalog.SectionFlows, "workflow": catalog.SectionFlows, "business process": catalog.SectionFlows,
	"lifecycle": catalog.SectionFlows, "life cycle": catalog.SectionFlows,
	"sequence diagram": catalog.SectionFlows, "sequence of event": catalog.SectionFlows, "event sequence": catalog.SectionFlows,
	"journey": catalog.SectionFlows, "how it work": catalog.SectionFlows,

	"example": catalog.SectionExamples, "sample": catalog.SectionExamples, "usage": catalog.SectionExamples,
	"use case": catalog.SectionExamples, "how to use": catalog.SectionExamples,

	"edge case": catalog.SectionEdgeCases, "corner case": catalog.SectionEdgeCases, "special case": catalog.SectionEdgeCases,
	"repair": catalog.SectionEdgeCases, "troubleshooting": catalog.SectionEdgeCases, "known issue": catalog.SectionEdgeCases,
	"failure": catalog.SectionEdgeCases, "error handling": catalog.SectionEdgeCases, "recovery": catalog.SectionEdgeCases,
	"gotcha": catalog.SectionEdgeCases, "pitfall": catalog.SectionEdgeCases, "caveat": catalog.SectionEdgeCases,
	"runbook": catalog.SectionEdgeCases, "go wrong": catalog.SectionEdgeCases, "faq": catalog.SectionEdgeCases,

	"architecture": catalog.SectionArchitecture, "architectural": catalog.SectionArchitecture,
	"dependency":    catalog.SectionArchitecture,
	"system design": catalog.SectionArchitecture, "technical design": catalog.SectionArchitecture,
	"system context": catalog.SectionArchitecture, "system overview": catalog.SectionArchitecture,
	"infrastructure": catalog.SectionArchitecture, "topology": catalog.SectionArchitecture,
}

// sectionTitles gives the words that mark a section only as its whole heading.
var sectionTitles = map[string]catalog.ManualSection{
	"domain": catalog.SectionContext, "about": catalog.SectionContext, "meaning": catalog.SectionContext,
	"process": catalog.SectionFlows, "sequence": catalog.SectionFlows,
	"error": catalog.SectionEdgeCases, "limitation": catalog.SectionEdgeCases,
	"design": catalog.SectionArchitecture, "component": catalog.SectionArchitecture,
}

const maxPhraseLength = 3

// sectionOf returns the expected section that a heading stands for, or "".
func sectionOf(heading string) catalog.ManualSection {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	for i, word := range words {
		words[i] = singular(word)
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "the" })
	if len(words) == 1 && sectionTitles[words[0]] != "" {
		return sectionTitles[words[0]]
	}
	for i := range words {
		for end := min(i+maxPhraseLength, len(words)); end > i; end-- {
			if topic := sectionPhrases[strings.Join(words[i:end], " ")]; topic != "" {
				return topic
			}
		}
	}
	return ""
}

func singular(word string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"ss", "ss"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(word, ending[0]); found {
			return stem + ending[1]
		}
	}
	return word
}
