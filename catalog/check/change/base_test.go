package change_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/check/change"
	"eventbook/catalog/load/loadtest"
)

const weightLine = "            weight: {type: integer}\n"

// removalOfWeight reviews a branch that removes the field weight, and returns that change.
func removalOfWeight(t *testing.T, fork, tip, head string) change.Change {
	t.Helper()
	base := change.Base{Fork: loadtest.Snapshot(t, fork), Tip: loadtest.Snapshot(t, tip)}
	changes := changesOf(change.CompareToBase(base, loadtest.Snapshot(t, head), today))
	i := slices.IndexFunc(changes, func(c change.Change) bool { return c.Kind == change.FieldRemoved })
	if i < 0 {
		t.Fatalf("the removal is not among %+v", changes)
	}
	return changes[i]
}

func TestExemptionsComeFromTheTipOfTheBase(t *testing.T) {
	const off = "-- eventbook.yaml --\nrules: {breaking-change: off}\n"
	draft := edited(t, depot, "#message", "x-contract: {status: draft}")
	ending := func(date string) string {
		return edited(t, depot, "weight: {type: integer}", "weight: {type: integer, x-contract: {deprecation: {sunset: "+date+"}}}")
	}
	without := edited(t, depot, weightLine, "")
	draftWithout := edited(t, draft, weightLine, "")
	for name, test := range map[string]struct {
		fork, tip, head string
		want            change.Exemption
		why             string
	}{
		"the change turns the rule off":   {depot, depot, without + off, "", "rules come from the base"},
		"the tip has turned it off":       {depot, depot + off, without, change.Configured, ""},
		"the tip has turned it on again":  {depot + off, depot, without + off, "", "rules come from the base"},
		"still a draft":                   {draft, draft, draftWithout, change.Draft, ""},
		"released on the tip":             {draft, depot, draftWithout, "", "has released it"},
		"released under a higher version": {draft, edited(t, depot, "1.0.0", "1.1.0"), draftWithout, "", "has released it"},
		"released under another name":     {draft, edited(t, depot, "ParcelScanned", "ParcelSeen"), draftWithout, "", "has released it"},
		"the field's sunset has passed":   {ending("2030-01-01"), ending("2030-02-01"), without, change.SunsetPassed, ""},
		"the tip has put it off":          {ending("2030-01-01"), ending("2031-01-01"), without, "", "has not passed"},
	} {
		t.Run(name, func(t *testing.T) {
			got := removalOfWeight(t, test.fork, test.tip, test.head)
			if got.Exemption != test.want {
				t.Errorf("got the exemption %q, want %q", got.Exemption, test.want)
			}
			if !strings.Contains(got.Why, test.why) {
				t.Errorf("got the explanation %q, want it to hold %q", got.Why, test.why)
			}
		})
	}
}

func TestWhoIsHitComesFromTheTipOfTheBase(t *testing.T) {
	reads, ignores := subscriber("billing", "uses: [weight]", shared), subscriber("billing", "uses: [id]", shared)
	for name, test := range map[string]struct{ fork, tip, head, want string }{
		"subscribed on the tip":           {"", reads, "", "billing"},
		"uses the field only on the tip":  {ignores, reads, ignores, "billing"},
		"no longer uses it on the tip":    {reads, ignores, reads, ""},
		"unsubscribed on the tip":         {reads, "", reads, ""},
		"its file is broken on the tip":   {reads, reads + "  foo: [unclosed\n", reads, "billing"},
		"subscribed by the change itself": {"", "", reads, "billing"},
	} {
		t.Run(name, func(t *testing.T) {
			var hit []string
			for _, h := range removalOfWeight(t, depot+test.fork, depot+test.tip, edited(t, depot, weightLine, "")+test.head).Subscribers {
				hit = append(hit, h.Service)
			}
			if got := strings.Join(hit, " "); got != test.want {
				t.Errorf("it hits %q, want %q", got, test.want)
			}
		})
	}
}
