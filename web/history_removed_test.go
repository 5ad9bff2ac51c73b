package web_test

import (
	"testing"

	"eventbook/catalog/source/git/gittest"
)

func TestTheEventsOfARemovedServiceAreStillReviewed(t *testing.T) {
	repo := gittest.New(t, `
-- weir/asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Weir, version: 1.0.0}
channels: {w: {subscribe: {message: {name: Overflowed}}}}
-- sluice/SluiceOpened.json --
{"title": "SluiceOpened", "x-contract": {"deprecation": {"sunset": "2099-01-01"}}, "properties": {"id": {"type": "string"}}}
-- ferry/asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Ferry, version: 1.0.0}
channels: {f: {publish: {message: {name: FerryCalled}}}}
`)
	repo.Git("rm", "-rq", "sluice", "ferry")
	repo.Commit("Close the sluice and the ferry")

	portal := serveRead(t, repo.Dir)
	portal.Page("/events/sluice/sluice-opened").Has("main", "No owner is named for the events of")
	portal.Page("/events/ferry/ferry-called").Has("main", "Ferry has no owner")
	portal.Crawl("/")
}
