package web_test

import (
	"net/http"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

func TestAPinnedLinkOutlivesANamesake(t *testing.T) {
	opened := func(folder, field string) string {
		return "-- " + folder + "/opened.avsc --\n" + `{"type": "record", "name": "yard.GateOpened", "fields": [{"name": "` + field + `", "type": "int"}]}` + "\n"
	}
	const link = "/events/yard/gate-opened"
	repo := gittest.New(t, opened("north", "gate"))
	repo.Write(opened("north", "lane"))
	repo.Commit("Count lanes")
	repo.Write(opened("south", "door"))
	repo.Commit("Add a namesake")
	portal := webtest.Start(t, live.Options{Dir: repo.Dir}, web.Options{})

	for _, field := range []string{"gate", "lane"} {
		pin := loadtest.Snapshot(t, opened("north", field)).Events[0].Pin()
		answer := portal.Get("/api/v1" + link + "@+" + pin + "/schema")
		if answer.Status != http.StatusOK || !strings.Contains(answer.Body, `"`+field+`"`) {
			t.Errorf("the pin of %s gives %d: %s", field, answer.Status, answer.Body)
		}
	}
	for _, tail := range []string{"", "@+000000000000"} {
		if answer := portal.Get("/api/v1" + link + tail); answer.Status != http.StatusMultipleChoices {
			t.Errorf("%s gives %d, want the choice", link+tail, answer.Status)
		}
	}
}
