package api

import "eventbook/catalog"

// Guess says why a schema with no document around it is an event or a shared type.
type Guess struct {
	Reason      catalog.GuessReason `json:"reason"`
	Explanation string              `json:"explanation"`
	// Overrule is the line of eventbook.yaml that makes it the other kind.
	Overrule string `json:"overrule,omitempty"`
}

func guess(g *catalog.Guess) *Guess {
	if g == nil {
		return nil
	}
	return &Guess{Reason: g.Reason, Explanation: g.Sentence(), Overrule: g.Overrule()}
}
