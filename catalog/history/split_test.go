package history_test

import (
	"fmt"
	"slices"
	"testing"

	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git/gittest"
)

func TestAnEditToASchemaThatManyServicesShare(t *testing.T) {
	const services = 40
	files := "-- shared.yaml --\n" + fields("id") + "\n"
	for i := range services {
		files += service(fmt.Sprintf("pier%d.yaml", i), fmt.Sprint("Pier ", i), "1.0.0", fmt.Sprintf("Moored%d {$ref: shared.yaml}", i))
	}
	repo := gittest.New(t, files)
	commit(repo, "Add the berth", "-- shared.yaml --\n"+fields("id", "berth")+"\n")
	h := open(t, repo.Dir, load.Options{})
	archive := readAll(t, h, nil)
	for i := range services {
		trail := archive.Changelog(fmt.Sprintf("pier-%d/moored%[1]d", i))
		if len(trail) != 2 || trail[1].Kind != history.Added || !slices.Equal(trail[0].NewFields, []string{"berth"}) {
			t.Fatalf("pier %d: %q", i, summarize(trail))
		}
		if event, err := h.Load(t.Context(), trail[1]); err != nil || event.Pin() != trail[1].Pin {
			t.Fatalf("pier %d cannot be loaded as it was: %v", i, err)
		}
	}
}
