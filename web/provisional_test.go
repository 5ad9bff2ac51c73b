package web_test

import (
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// A preview reads all history only when it must, so it starts with that of the event's own files.
func TestAProvisionalHistoryRefusesNoVersionAndIsNotKept(t *testing.T) {
	document := func(file, title, version, name string) string {
		return "-- " + file + " --\nasyncapi: 2.6.0\ninfo: {title: " + title + ", version: " + version + "}\n" +
			"channels: {" + name + ": {subscribe: {message: {name: " + name + ", payload: {properties: {" + name + ": {type: string}}}}}}}\n"
	}
	repo := gittest.New(t, document("a.yaml", "Locks", "1.0.0", "Lifted"))
	repo.Write(document("a.yaml", "Weirs", "1.0.0", "Rose"))
	repo.Commit("Leave")
	repo.Git("checkout", "-q", "-b", "return")
	repo.Write(document("b.yaml", "Locks", "3.0.0", "Lifted"))
	repo.Commit("Return")
	repo.Git("checkout", "-q", "main")
	portal := webtest.Start(t, live.Options{Dir: repo.Dir}, web.Options{})

	const event, notice = "/at/return/events/locks/lifted", "may lack a change"
	portal.Page(event+"/history").Has("main", notice)
	portal.Page(event+"@1.0.0").Has("main", "1.0.0")
	after := portal.Page(event + "/history")
	after.Has("main", "Leave")
	if strings.Contains(after.Body, notice) {
		t.Error("the page still has its notice when all history has been read")
	}
}
