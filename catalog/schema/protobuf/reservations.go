package protobuf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/verdict"
)

// reservations compares what two versions of a message or an enum reserve. To
// give up a reservation breaks by itself, or its reuse would pass in a second step.
func (d *differ) reservations(path string, old, now *definition) {
	usedNumbers, usedNames := d.reuses(path, old, now)
	released := describeReserved(without(old.reserved, slices.Concat(now.reserved, usedNumbers)), except(old.reservedNames, slices.Concat(now.reservedNames, usedNames)))
	if released != "" {
		difference := d.Add(path, verdict.Reservation, true, "no longer reserves %s in %s, so a later change could reuse it unnoticed.", released, now.name())
		difference.WithValues("reserved "+released, "").At = now.at
	}
	if added := describeReserved(without(now.reserved, old.reserved), except(now.reservedNames, old.reservedNames)); added != "" {
		d.Add(path, verdict.Reservation, false, "now reserves %s in %s.", added, now.name()).WithValues("", "reserved "+added).At = now.at
	}
}

// reuses notes the fields or values that take what the old definition reserves, and returns what they take.
func (d *differ) reuses(path string, old, now *definition) (numbers []numberRange, names []string) {
	check := func(path, lead, name string, number int32) {
		switch {
		case old.reserves(number):
			d.Add(path, verdict.Reservation, true, "%s the number %d, which was reserved. Retained records and old readers have something else under that number.", lead, number).
				WithValues(fmt.Sprint("reserved ", number), name)
		case slices.Contains(old.reservedNames, name):
			d.Add(path, verdict.Reservation, true, "%s a name that was reserved. Retained JSON and old readers have something else under that name.", lead).
				WithValues("reserved "+strconv.Quote(name), name)
		default:
			return
		}
		numbers, names = append(numbers, numberRange{number, number}), append(names, name)
	}
	for _, f := range now.fields {
		check(jsonvalue.JoinPath(path, f.name), "is added with", f.name, f.number)
	}
	for _, value := range now.values {
		check(path, "has the value "+value.name+" with", value.name, value.number)
	}
	return numbers, names
}

// without returns the parts of some ranges that others do not cover, in order.
func without(ranges, others []numberRange) (left []numberRange) {
	byFirst := func(a, b numberRange) int { return cmp.Compare(a.first, b.first) }
	others = slices.SortedFunc(slices.Values(others), byFirst)
	for _, r := range slices.SortedFunc(slices.Values(ranges), byFirst) {
		// An enum's range may end at the largest int32, so the next number needs more room.
		next := int64(r.first)
		for len(others) > 0 && others[0].first <= r.last {
			if int64(others[0].first) > next {
				left = append(left, numberRange{int32(next), others[0].first - 1})
			}
			if next = max(next, int64(others[0].last)+1); others[0].last > r.last {
				break
			}
			others = others[1:]
		}
		if next <= int64(r.last) {
			left = append(left, numberRange{int32(next), r.last})
		}
	}
	return left
}

func except(names, others []string) []string {
	known := make(map[string]bool, len(others))
	for _, name := range others {
		known[name] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return known[name] })
}

// describeReserved writes ranges and names as a reserved statement does, or returns "" for none.
func describeReserved(ranges []numberRange, names []string) string {
	var items []string
	for _, r := range ranges {
		if r.first == r.last {
			items = append(items, fmt.Sprint(r.first))
		} else {
			items = append(items, fmt.Sprintf("%d to %d", r.first, r.last))
		}
	}
	for _, name := range names {
		items = append(items, strconv.Quote(name))
	}
	return strings.Join(items, ", ")
}
