package lint

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/memo"
)

// Baseline is the state from which a change started.
type Baseline struct {
	Snapshot *catalog.Snapshot
	// Earlier maps each version that the change touches to what it was, or to nil if it is new.
	// Any other version is taken for the one with the same id and version.
	Earlier map[*catalog.Event]*catalog.Event
	// Edited reports whether the change alters a file.
	Edited func(file string) bool
}

// NewBaseline returns the baseline of the change from a fork to a head.
func NewBaseline(fork, head tree.Side, earlier map[*catalog.Event]*catalog.Event) Baseline {
	var edited memo.Map[string, bool]
	return Baseline{Snapshot: fork.Snapshot, Earlier: earlier, Edited: func(file string) bool {
		return edited.Get(file, func() bool { return !bytes.Equal(contentOf(fork.Files, file), contentOf(head.Files, file)) })
	}}
}

// contentOf returns a file with its line endings as git keeps them, or nil if it cannot be read.
func contentOf(files tree.Tree, file string) []byte {
	resolved, _, exists := tree.Resolve(files, file)
	if !exists {
		return nil
	}
	content, _, _ := files.Read(resolved)
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
}

func (b Baseline) earlierOf(event *catalog.Event) *catalog.Event {
	if earlier, touched := b.Earlier[event]; touched {
		return earlier
	}
	if latest := b.Snapshot.Event(event.ID); latest != nil {
		return latest.AtVersion(event.Version())
	}
	return nil
}

// Touches reports whether the change alters an event or the name of its registry subject, which no review lists.
func (b Baseline) Touches(event *catalog.Event) bool {
	_, touched := b.Earlier[event]
	earlier := b.earlierOf(event)
	return touched || earlier != nil && earlier.Contract.RegistrySubject.Get() != event.Contract.RegistrySubject.Get()
}

// LoweredRules returns the rules that are errors in a base, and no longer in a change to it.
func LoweredRules(base, change *catalog.Config) (lowered []catalog.Rule) {
	for _, rule := range Rules() {
		isError := func(config *catalog.Config) bool {
			if set, ok := config.Rules[rule.ID]; ok {
				return set.Value == catalog.Error
			}
			return rule.Severity == catalog.Error
		}
		if isError(base) && !isError(change) {
			lowered = append(lowered, rule.ID)
		}
	}
	return lowered
}

// HeldToBase returns a changed catalog with the standards of its base, so that a change cannot excuse
// itself: the LoweredRules, the conventions and the recovery time. What the change adds to those holds too.
func HeldToBase(base *catalog.Config, changed *catalog.Snapshot) *catalog.Snapshot {
	rules := map[catalog.Rule]catalog.Fact[catalog.Severity]{}
	maps.Copy(rules, changed.Config.Rules)
	for _, rule := range LoweredRules(base, changed.Config) {
		delete(rules, rule)
		if set, ok := base.Rules[rule]; ok {
			rules[rule] = set
		}
	}
	held := withRules(changed, rules)
	held.Config.Conventions = keptConventions(base.Conventions, changed.Config.Conventions)
	held.Config.RecoveryTime = max(base.RecoveryTime, changed.Config.RecoveryTime)
	return held
}

func keptConventions(base, change catalog.Conventions) catalog.Conventions {
	headers := slices.Clone(base.Headers)
	for _, header := range change.Headers {
		if !slices.ContainsFunc(headers, func(other string) bool { return strings.EqualFold(other, header) }) {
			headers = append(headers, header)
		}
	}
	return catalog.Conventions{
		Event: cmp.Or(base.Event, change.Event), Channel: cmp.Or(base.Channel, change.Channel), Field: cmp.Or(base.Field, change.Field),
		Headers: headers, Guideline: cmp.Or(base.Guideline, change.Guideline),
	}
}

func withRules(snapshot *catalog.Snapshot, rules map[catalog.Rule]catalog.Fact[catalog.Severity]) *catalog.Snapshot {
	config, copied := *snapshot.Config, *snapshot
	config.Rules, copied.Config = rules, &config
	return &copied
}
