package lint

import (
	"slices"

	"eventbook/catalog"
)

// An event is ready when a subscriber could build to it: it has an owner, a
// meaning, a place to connect, described fields and a valid example, and its file
// has no error. A rule that is waived or turned off is not asked for.

// readinessRules names what an event lacks while an item of its checklist is open.
var readinessRules = []struct {
	rule catalog.Rule
	lack string
}{
	{"no-owner", "an owner"},
	{"no-meaning", "a meaning"},
	{"undescribed-fields", "descriptions of its fields"},
	{"no-example", "an example"},
	{"invalid-example", "a valid example"},
}

func isNeededForReadiness(rule catalog.Rule) bool {
	for _, needed := range readinessRules {
		if needed.rule == rule {
			return true
		}
	}
	return false
}

const lacksSoundFile = "a file without errors"

// lacks lists what keeps an event from being ready, given its checklist.
func (result eventResult) lacks(items []Item) []string {
	lacks := slices.Clone(result.missing)
	for _, needed := range readinessRules {
		if slices.ContainsFunc(items, func(item Item) bool { return item.Rule == needed.rule && !item.Done }) {
			lacks = append(lacks, needed.lack)
		}
	}
	hasError := slices.ContainsFunc(items, func(item Item) bool { return !item.Done && item.Severity == catalog.Error })
	if result.faultyFile || hasError {
		lacks = append(lacks, lacksSoundFile)
	}
	return lacks
}

// missingBasics lists what an event lacks that no rule asks for.
func (r *eventCheck) missingBasics() (missing []string) {
	switch {
	case r.IsSubscribersCopy():
		return []string{"a definition from its publisher"}
	case r.Status(r.scope.today) == catalog.Retired:
		return []string{"a version that is not retired"}
	case !r.isCurrent() && r.Message.Payload != nil:
		return []string{"a publisher that still sends this version"}
	case r.Message.Payload == nil:
		missing = append(missing, "a payload that can be read")
	}
	if !slices.ContainsFunc(r.Channels, isPlaceToConnect) {
		missing = append(missing, "a channel to connect to")
	}
	return missing
}

// isPlaceToConnect also takes a channel without an address that says how to get one, as a webhook does.
func isPlaceToConnect(channel catalog.EventChannel) bool {
	route := channel.Route
	return !channel.Foreign && (!saysNothing(route.Address) || !saysNothing(route.Description) || len(route.Servers) > 0)
}

// hasFaultyFile reports whether an error that concerns no single event stands in the file that defines this one.
func (r *eventCheck) hasFaultyFile() bool {
	service := r.Service()
	return slices.ContainsFunc(service.Findings, func(f catalog.Finding) bool {
		return (f.File == r.Message.At.File || f.File == r.fileOfFirstUse()) && r.scope.severity(f.Rule, f.Severity) == catalog.Error &&
			catalog.FindWaiver(service.Contract.Waivers, f.Rule, "") == nil
	})
}

// fileOfFirstUse returns the document in which the event's own service sends it, or "".
func (r *eventCheck) fileOfFirstUse() string {
	for _, party := range r.Publishers() {
		if party.Service == r.Service() {
			return party.Use.At.File
		}
	}
	return ""
}
