package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/load"
	"eventbook/catalog/source/git/gittest"
)

func TestOnlyAFieldThatWasKnownToBeAbsentIsNew(t *testing.T) {
	var notes []string
	for i := range 450 {
		notes = append(notes, fmt.Sprintf("note%d: {type: string},", i))
	}
	withProperties := func(properties string) string { return "{type: object, properties: {" + properties + "}}" }
	const from, to = "from: {$ref: berth.yaml},", "to: {$ref: berth.yaml},"
	for name, test := range map[string]struct {
		before, after string
		want          []string
	}{
		"a field is added":              {withProperties(from), withProperties(from + to), []string{"to", "to.code"}},
		"a long table gets short":       {withProperties(from + strings.Join(notes, "") + to), withProperties(from + to), nil},
		"a missing file is replaced":    {withProperties("from: {$ref: gone.yaml}"), withProperties(from + to), []string{"to", "to.code"}},
		"the payload gets a schema":     {"null", withProperties(from), nil},
		"a recursive type is spelt out": {"{$ref: hold.yaml}", withProperties("inner: {$ref: hold.yaml}, code: {type: string}"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			types := "-- berth.yaml --\n" + fields("code") + "\n-- hold.yaml --\n" + withProperties("inner: {$ref: hold.yaml}, code: {type: string}") + "\n"
			repo := gittest.New(t, types+service("pier.yaml", "Pier", "1.0.0", "Moored "+test.before))
			commit(repo, "Edit", service("pier.yaml", "Pier", "1.1.0", "Moored "+test.after))
			latest := readAll(t, open(t, repo.Dir, load.Options{}), nil).Changelog("pier/moored")[0]
			if latest.Version != "1.1.0" || !slices.Equal(latest.NewFields, test.want) {
				t.Errorf("version %s brings %q, want 1.1.0 to bring %q", latest.Version, latest.NewFields, test.want)
			}
		})
	}
}
