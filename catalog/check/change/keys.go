package change

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"eventbook/catalog"
)

// promiseFor returns how a change to a key is judged. It reports false for the
// version, the status and the deprecation, which are compared as a whole.
func promiseFor(path string) (promise, bool) {
	key := catalog.ContractKeys.Find(path)
	if key == nil {
		return promise{}, false
	}
	p := promise{subject: cmp.Or(key.Subject, key.Path)}
	switch key.OnChange {
	case catalog.ChangeOfLifecycle:
		return promise{}, false
	case catalog.ChangeAltersMeaning:
		p.kind = MeaningChanged
	case catalog.ChangeRewords:
		p.kind = Reworded
	case catalog.ChangeBreaks:
		p.weakens = always
	case catalog.ChangeBreaksIfWeaker:
		p.weakens = func(pair Pair, was, is string) bool { return isWeaker(key, pair, was, is) }
	case catalog.ChangeIsSafe:
	}
	return p, true
}

// isWeaker reports whether a key's new value, which may be "", promises less than its old one.
func isWeaker(key *catalog.Key[catalog.Contract], pair Pair, was, is string) bool {
	switch {
	case key.Kind == catalog.PeriodValue:
		return periodOf(key, pair.After) < periodOf(key, pair.Before)
	case key.Kind == catalog.RangeValue:
		return isNarrower(pair, was, is)
	case key.Path == "compatibility":
		return !Covers(is, was)
	case key.Path == "delivery":
		return is != "exactly-once"
	}
	return true
}

func periodOf(key *catalog.Key[catalog.Contract], event *catalog.Event) time.Duration {
	period := key.Field(&event.Contract).(**catalog.Fact[time.Duration])
	return (*period).Get()
}

var versionInRange = regexp.MustCompile(`\d+(\.\d+){0,2}`)

// isNarrower reports whether a range has lost a version. It tries the versions
// that the event has, those that the old range names, and the first, which "*" does not name.
func isNarrower(pair Pair, was, is string) bool {
	versions := versionInRange.FindAllString(was, -1)
	if catalog.InRange(pair.Before.Version(), ">=1") {
		versions = append(versions, "1.0.0")
	}
	for _, version := range pair.Before.Versions {
		versions = append(versions, version.Version())
	}
	return is == "" || slices.ContainsFunc(versions, func(v string) bool { return catalog.InRange(v, was) && !catalog.InRange(v, is) })
}
