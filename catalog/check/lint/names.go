package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// imperatives are verbs that seldom open a name as nouns.
const imperatives = " activate add apply approve assign calculate cancel close confirm create deactivate decline delete " +
	"disable do enable execute fetch generate get invite make notify publish register reject remove reserve reset save " +
	"send set submit turn unsubscribe update validate verify "

// participles are the past forms that do not end in "ed".
const participles = " begun bought built done found given held left lost made paid read sent set shown sold taken won withdrawn written "

func nameRules() []Rule {
	return []Rule{{
		ID: "named-like-command", Severity: catalog.Info, Goal: "It is named for a fact",
		Reason: "A name such as SendWelcome tells subscribers what to do. An event says what happened, and leaves the decision to them.",
		Fix:    "Name it in the past tense, as in SignupConfirmed. If it is a command, mark it with `x-eventcatalog-message-type: command`.",
		event:  checkEventName,
	}}
}

func checkEventName(r *eventCheck) {
	if !r.appliesIf(r.makesPromises() && !r.Message.Unnamed) {
		return
	}
	words := catalog.LowerWords(r.Name()[strings.LastIndex(r.Name(), "/")+1:])
	if len(words) < 2 || !strings.Contains(imperatives, " "+words[0]+" ") {
		return
	}
	past := func(word string) bool {
		return len(word) > 4 && strings.HasSuffix(word, "ed") || strings.Contains(participles, " "+word+" ")
	}
	if !slices.ContainsFunc(words[1:], past) && !r.isAnswered() {
		r.report(r.Message.At, "%s is named like a command, and not for something that happened.", r.Name())
	}
}
