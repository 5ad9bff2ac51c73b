package web_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
)

// mill has 60 fields with the same words, and one of a given type.
func mill(words, kind string) string {
	var text strings.Builder
	text.WriteString(`asyncapi: 3.0.0
info: {title: Mill, version: 1.0.0}
operations: {tell: {action: send, channel: {$ref: '#/channels/sacks'}}}
channels:
  sacks:
    address: sacks
    messages:
      SackFilled: {payload: {$ref: '#/components/schemas/Sack'}}
      SackTorn: {payload: {$ref: '#/components/schemas/Sack'}}
components:
  schemas:
    Sack:
      type: object
      properties:
        kg: {type: ` + kind + "}\n")
	for i := range 60 {
		fmt.Fprintf(&text, "        seam%d: {type: string, description: %s}\n", i, words)
	}
	return text.String()
}

func TestOneEditOfManyEvents(t *testing.T) {
	repo := gittest.New(t, "-- mill.yaml --\n"+mill("Sewn by hand.", "integer"))
	repo.Write("-- mill.yaml --\n" + mill("Glued by a machine.", "string"))
	repo.Commit("Buy a machine")
	portal := serveRead(t, repo.Dir)

	// Its first page would be full of rewordings, which pass.
	portal.Page("/compare?base=HEAD^").Has("#breaking", "kg", "fails the review", "1 more event: SackTorn.")

	changes := portal.Page("/changes")
	changes.Has(".news > :first-child .deeds:first-child .deed:only-of-type", "SackFilled", "SackTorn", "And 55 more changes")
}
