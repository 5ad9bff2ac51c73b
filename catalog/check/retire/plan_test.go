package retire_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog/check/retire"
	"eventbook/catalog/load/loadtest"
)

// document returns a service that sends or receives messages, all on one channel.
func document(title, info, action, consumer string, messages ...string) string {
	var list strings.Builder
	for i, message := range messages {
		fmt.Fprintf(&list, "      m%d: {%s}\n", i, message)
	}
	return fmt.Sprintf("-- %s.yaml --\nasyncapi: 3.0.0\ninfo: {title: %[1]s, version: 1.0.0, x-contract: {%s}}\n"+
		"operations: {o: {action: %s, channel: {$ref: '#/channels/c'}, x-contract: {%s}}}\nchannels:\n  c:\n    address: locks\n    messages:\n%s",
		title, info, action, consumer, list.String())
}

func sender(messages ...string) string { return document("Lock", "", "send", "", messages...) }

func receiver(title, consumer string, messages ...string) string {
	return document(title, "", "receive", consumer, messages...)
}

// dated returns a version of a message whose field feet has a sunset.
func dated(version, sunset string) string {
	return "name: Opened, x-contract: {version: " + version + "}, payload: {properties: {feet: {x-contract: {deprecation: {sunset: " + sunset + "}}}}}"
}

func summaries(t *testing.T, archive string) (lines []string) {
	t.Helper()
	const today = "2027-01-15"
	for _, plan := range retire.ByStage(retire.Plans(loadtest.Snapshot(t, archive)), today) {
		line := [...]string{"overdue", "coming", "undated", "over"}[plan.Stage(today)] + " " + plan.Subject() + " > " + plan.Successor.Name
		for _, s := range plan.Remaining {
			line += "; " + s.Progress.Label() + " " + s.ID
		}
		lines = append(lines, line)
	}
	return lines
}

func TestWhoHasYetToMove(t *testing.T) {
	const gate = "name: Opened, payload: {properties: {id: {}, gate: {properties: {" +
		"feet: {x-contract: {deprecation: {sunset: 2027-03-01, replacedBy: metres}}}, metres: {}}}}}"
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"an event": {
			sender("name: Opened, x-contract: {deprecation: {sunset: 2027-03-01, replacedBy: Raised}}", "name: Raised") +
				receiver("Both", "", "name: Opened", "name: Raised") + receiver("Old", "", "name: Opened") + receiver("New", "", "name: Raised"),
			[]string{"coming Opened > Raised; Yet to move old; Moving both"},
		},
		"an event that is known by another name": {
			sender("name: Opened, x-contract: {status: deprecated}") + receiver("Vague", "", "name: LockDto"),
			[]string{"undated Opened > ; May use it vague"},
		},
		"versions side by side": {
			sender("name: Opened, x-contract: {version: 1.0.0, deprecation: {replacedBy: lock/opened}}", "name: Opened, x-contract: {version: 2.0.0}") +
				receiver("Both", "versions: '>=1'", "name: Opened") + receiver("Old", "versions: ^1", "name: Opened") + receiver("New", "versions: ^2", "name: Opened"),
			[]string{"undated Opened 1.0.0 > version 2.0.0; Yet to move old; Moving both"},
		},
		"a field": {
			sender(gate) + receiver("Uses", "uses: [gate.feet]", "name: Opened") + receiver("Both", "uses: [gate.feet, gate.metres]", "name: Opened") +
				receiver("Other", "uses: [id]", "name: Opened") + receiver("Silent", "", "name: Opened") +
				receiver("Copy", "", "name: Opened, payload: {properties: {gate: {properties: {feet: {}}}}}") +
				receiver("Slim", "", "name: Opened, payload: {properties: {id: {}}}"),
			[]string{"coming gate.feet in Opened > metres; Yet to move copy; Yet to move uses; Moving both; May use it silent"},
		},
		"a field with its own dates in each version": {
			sender(dated("1.3.0", "2027-02-28"), dated("2.0.0", "2028-06-30")) +
				receiver("Old", "versions: ^1, uses: [feet]", "name: Opened") + receiver("New", "versions: ^2, uses: [feet]", "name: Opened"),
			[]string{"coming feet in Opened 1.3.0 > version 2.0.0; Yet to move old", "coming feet in Opened 2.0.0 > ; Yet to move new"},
		},
		"a field with the same dates in each version": {
			sender(dated("1.3.0", "2027-02-28"), dated("2.0.0", "2027-02-28")) +
				receiver("Old", "versions: ^1, uses: [feet]", "name: Opened") + receiver("New", "versions: ^2, uses: [feet]", "name: Opened"),
			[]string{"coming feet in Opened 2.0.0 > ; Yet to move new; Yet to move old"},
		},
		"an old version that names no replacement": {
			sender("name: Opened, x-contract: {version: 1.0.0, status: deprecated}", "name: Opened, x-contract: {version: 2.0.0}",
				"name: Opened, x-contract: {version: 3.0.0, status: draft}"),
			[]string{"undated Opened 1.0.0 > version 2.0.0"},
		},
		"the order of stages": {
			sender("name: A, x-contract: {deprecation: {sunset: 2026-01-01}}", "name: B, x-contract: {deprecation: {sunset: 2027-01-14}}",
				"name: C, x-contract: {status: deprecated}", "name: D, x-contract: {deprecation: {sunset: 2028-01-01}}",
				"name: E, x-contract: {deprecation: {sunset: 2027-01-15, replacedBy: nothing}}", "name: F, x-contract: {status: retired}") +
				receiver("Old", "", "name: F"),
			[]string{"overdue F > ; Yet to move old", "coming E > nothing", "coming D > ", "undated C > ", "over B > ", "over A > "},
		},
	} {
		if diff := cmp.Diff(c.want, summaries(t, c.archive)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func keys(t *testing.T, archive string) (keys []string) {
	t.Helper()
	for _, plan := range retire.Plans(loadtest.Snapshot(t, archive)) {
		keys = append(keys, plan.Key.String())
	}
	return keys
}

func TestKeysOutliveEdits(t *testing.T) {
	event := func(name, more string) string {
		return "name: " + name + ", payload: {properties: {feet: {deprecated: true}}}, x-contract: {status: deprecated, " + more + "}"
	}
	want := keys(t, sender(event("Opened", "version: 1.0.0")))
	for name, archive := range map[string]string{
		"a new date":        sender(event("Opened", "version: 1.0.0, deprecation: {since: 2027-01-01}")),
		"a raised version":  sender(event("Opened", "version: 1.4.0")),
		"a version beside":  sender(event("Opened", "version: 1.0.0"), "name: Opened, x-contract: {version: 2.0.0}"),
		"two renames":       sender(event("Lifted", "version: 1.0.0, formerly: [opened, raised]")),
		"a renamed service": document("Sluice", "formerly: [lock]", "send", "", event("Lifted", "version: 1.0.0, formerly: [opened]")),
		"another service":   document("Weir", "", "send", "", event("Opened", "version: 1.0.0, formerly: [lock/opened]")),
	} {
		if got := keys(t, archive); len(got) != 2 || !cmp.Equal(got, want) {
			t.Errorf("after %s the keys are %q, want %q", name, got, want)
		}
	}
}

func TestKeysDiffer(t *testing.T) {
	got := keys(t, sender(
		"name: Opened, x-contract: {status: deprecated, version: 1.0.0}", "name: Opened, x-contract: {status: deprecated, version: 1.1.0}",
		"name: Raised, x-contract: {status: deprecated, version: 1.0.0, formerly: [opened, seen]}",
		"name: Lifted, x-contract: {status: deprecated, version: 1.0.0, formerly: [seen]}"))
	if diff := cmp.Diff([]string{"lock/lifted@1", "lock/opened@=1.1.0", "lock/opened@1", "lock/raised@1"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestKeysOutliveNewPatchVersions(t *testing.T) {
	versions := func(numbers ...string) string {
		var messages []string
		for _, number := range numbers {
			messages = append(messages, "name: Opened, x-contract: {status: deprecated, version: "+number+"}")
		}
		return sender(messages...)
	}
	ofDocument := func(version string) string {
		archive := sender("name: Opened, x-contract: {status: deprecated}")
		return strings.NewReplacer("Lock.yaml", version+".yaml", "1.0.0", version).Replace(archive)
	}
	for name, edit := range map[string]struct{ before, after string }{
		"in place":                       {versions("1.0.0", "1.1.0"), versions("1.0.1", "1.1.1")},
		"beside the oldest":              {versions("1.0.0", "1.1.0"), versions("1.0.0", "1.0.1", "1.1.0")},
		"beside the latest":              {versions("1.0.0", "1.1.0"), versions("1.0.0", "1.1.0", "1.1.1")},
		"in a second document":           {ofDocument("1.0.0"), ofDocument("1.0.0") + ofDocument("1.0.1")},
		"with a date of its own":         {sender(dated("1.0.0", "2027-02-28")), sender(dated("1.0.0", "2027-02-28"), dated("1.0.1", "2028-06-30"))},
		"of a field with separate dates": {sender(dated("1.0.0", "2027-02-28"), dated("2.0.0", "2028-06-30")), sender(dated("1.0.1", "2027-02-28"), dated("2.0.1", "2028-06-30"))},
	} {
		before, after := keys(t, edit.before), keys(t, edit.after)
		for _, key := range before {
			if !slices.Contains(after, key) {
				t.Errorf("a patch %s: the key %s is not among %q", name, key, after)
			}
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(after))); len(distinct) != len(after) {
			t.Errorf("a patch %s: the keys %q repeat", name, after)
		}
	}
}
