package manual

import (
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
)

// topicPhrases gives the words that mark each section, in the singular.
// The phrase that comes first in a heading wins, so that "Example flows" are
// examples; of two that start together, the longer does.
var topicPhrases = map[string]catalog.Topic{
	"context": catalog.TopicContext, "overview": catalog.TopicContext, "background": catalog.TopicContext,
	"introduction": catalog.TopicContext, "purpose": catalog.TopicContext, "glossary": catalog.TopicContext,
	"domain model": catalog.TopicContext, "business meaning": catalog.TopicContext, "what it mean": catalog.TopicContext,
	"terminology": catalog.TopicContext, "concept": catalog.TopicContext,

	"flow": catalog.TopicFlows, "workflow": catalog.TopicFlows, "business process": catalog.TopicFlows,
	"lifecycle": catalog.TopicFlows, "life cycle": catalog.TopicFlows,
	"sequence diagram": catalog.TopicFlows, "sequence of event": catalog.TopicFlows, "event sequence": catalog.TopicFlows,
	"journey": catalog.TopicFlows, "how it work": catalog.TopicFlows,

	"example": catalog.TopicExamples, "sample": catalog.TopicExamples, "usage": catalog.TopicExamples,
	"use case": catalog.TopicExamples, "how to use": catalog.TopicExamples,

	"edge case": catalog.TopicEdgeCases, "corner case": catalog.TopicEdgeCases, "special case": catalog.TopicEdgeCases,
	"repair": catalog.TopicEdgeCases, "troubleshooting": catalog.TopicEdgeCases, "known issue": catalog.TopicEdgeCases,
	"failure": catalog.TopicEdgeCases, "error handling": catalog.TopicEdgeCases, "recovery": catalog.TopicEdgeCases,
	"gotcha": catalog.TopicEdgeCases, "pitfall": catalog.TopicEdgeCases, "caveat": catalog.TopicEdgeCases,
	"runbook": catalog.TopicEdgeCases, "go wrong": catalog.TopicEdgeCases, "faq": catalog.TopicEdgeCases,

	"architecture": catalog.TopicArchitecture, "architectural": catalog.TopicArchitecture,
	"dependency":    catalog.TopicArchitecture,
	"system design": catalog.TopicArchitecture, "technical design": catalog.TopicArchitecture,
	"system context": catalog.TopicArchitecture, "system overview": catalog.TopicArchitecture,
	"infrastructure": catalog.TopicArchitecture, "topology": catalog.TopicArchitecture,
}

// topicTitles gives the words that mark a section only as its whole heading.
var topicTitles = map[string]catalog.Topic{
	"domain": catalog.TopicContext, "about": catalog.TopicContext, "meaning": catalog.TopicContext,
	"process": catalog.TopicFlows, "sequence": catalog.TopicFlows,
	"error": catalog.TopicEdgeCases, "limitation": catalog.TopicEdgeCases,
	"design": catalog.TopicArchitecture, "component": catalog.TopicArchitecture,
}

const maxPhraseLength = 3

// topicOf returns the expected section that a heading stands for, or "".
func topicOf(heading string) catalog.Topic {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	for i, word := range words {
		words[i] = singular(word)
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "the" })
	if len(words) == 1 && topicTitles[words[0]] != "" {
		return topicTitles[words[0]]
	}
	for i := range words {
		for end := min(i+maxPhraseLength, len(words)); end > i; end-- {
			if topic := topicPhrases[strings.Join(words[i:end], " ")]; topic != "" {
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
