package web_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
)

func TestAMatrixOfManyPayloadsIsOnTheHistoryPage(t *testing.T) {
	version := func(minor int, kind string) string {
		return fmt.Sprintf("-- port.yaml --\nasyncapi: 2.6.0\ninfo: {title: Port, version: 1.%d.0}\n"+
			"channels: {ships: {subscribe: {message: {name: Docked, payload: {type: %s}}}}}\n", minor, kind)
	}
	repo := gittest.New(t, version(0, "boolean"))
	for i, kind := range []string{"string", "integer", "number", "number"} {
		repo.Write(version(i+1, kind))
		repo.Commit("Raise")
	}
	portal := serveRepository(t, repo.Dir)
	page := portal.Page("/events/port/docked/history")
	var latest []string
	for _, cell := range page.Find("tr:has(th:contains('A reader of'))").First().Find("td").EachIter() {
		latest = append(latest, strings.TrimSpace(cell.Text()))
	}
	if got := fmt.Sprint(latest); got != "[Yes Yes Yes No No]" {
		t.Errorf("a reader of 1.4.0 reads %s", got)
	}
	portal.Page("/events/port/docked").Has(`#history a[href="/events/port/docked/history"]`, "Which version reads which")
}
