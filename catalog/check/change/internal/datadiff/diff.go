package datadiff

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog/document"
)

// MaxSteps is the most pairs of values that one Differ compares.
const MaxSteps = 20_000_000

// Differ compares pairs of documents. A definition that several of them share
// is compared once.
type Differ struct {
	old, now *side
	visited  map[[2]*document.Node]bool
	// alike holds the pairs that are known to differ, and those that references lead to.
	alike map[[2]*document.Node]bool
	found []*Step
	steps int
	// unwrap is nil unless the Differ sees through wrappers.
	unwrap Unwrapper
}

// New returns a Differ that follows the references of each side with its resolver.
func New(old, now Resolver) *Differ {
	return &Differ{old: newSide(old), now: newSide(now), visited: map[[2]*document.Node]bool{}, alike: map[[2]*document.Node]bool{}}
}

// Compare adds a pair of documents, of which one may be nil. It returns the
// step from which the paths of their differences start.
func (d *Differ) Compare(old, now *document.Node) *Step {
	root := &Step{OldSlot: old, NewSlot: now}
	d.compare(root)
	return root
}

// Exhausted reports that the limit was reached, so that differences may be missing.
func (d *Differ) Exhausted() bool { return d.steps > MaxSteps }

// Differences returns what differs in all the pairs. A definition that has only
// moved, or that comes or goes with the value that refers to it, is left out.
func (d *Differ) Differences() []*Step {
	walked := map[*document.Node]bool{}
	for _, step := range d.found {
		if step.Parent != nil && !step.inDefinitions() && !step.Renamed {
			d.old.markAllReferenced(step.OldSlot, walked)
			d.now.markAllReferenced(step.NewSlot, walked)
		}
	}
	return slices.DeleteFunc(slices.Clone(d.found), func(step *Step) bool {
		switch {
		case step.Renamed:
			return step.inDefinitions() && d.old.comparedElsewhere(step.OldSlot) && d.now.comparedElsewhere(step.NewSlot)
		case step.Parent == nil && (step.Old == nil || step.New == nil):
			return false
		case step.Old == nil:
			return d.now.comparedElsewhere(step.NewSlot)
		case step.New == nil:
			return d.old.comparedElsewhere(step.OldSlot)
		}
		return false
	})
}

func (d *Differ) compare(step *Step) {
	if d.steps++; d.Exhausted() {
		return
	}
	d.skipWrapper(step)
	old, oldSiblings := d.old.follow(step.OldSlot, d.old.markReferenced)
	now, newSiblings := d.now.follow(step.NewSlot, d.now.markReferenced)
	step.Old, step.New = old, now
	bothObjects := old.Kind() == document.Object && now.Kind() == document.Object
	oneInPlace := old == step.OldSlot || now == step.NewSlot
	if bothObjects {
		old, now = d.old.withoutParts(old), d.now.withoutParts(now)
	}
	if len(oldSiblings)+len(newSiblings) > 0 && old != nil && now != nil && d.firstVisit(step.OldSlot, step.NewSlot) {
		if bothObjects && oneInPlace {
			// One side spells out what the other says with a reference and keys beside it.
			d.compareMembers(step, overlay(oldSiblings, old), overlay(newSiblings, now))
			return
		}
		d.compareMembers(step, oldSiblings, newSiblings)
	}
	switch {
	case old.Kind() != now.Kind():
		d.found = append(d.found, step)
	case old.Kind() < document.Array:
		if old.Str() != now.Str() && scalarKey(old) != scalarKey(now) {
			d.found = append(d.found, step)
		}
	case !d.firstVisit(old, now):
	case (old.Ref() == nil) != (now.Ref() == nil):
		// One side is a reference that leads nowhere.
		d.found = append(d.found, step)
	case bothObjects:
		d.compareMembers(step, itemsOf(old), itemsOf(now))
	default:
		d.compareLists(step)
	}
}

func (d *Differ) firstVisit(old, now *document.Node) bool {
	pair := [2]*document.Node{old, now}
	first := !d.visited[pair]
	d.visited[pair] = true
	return first
}

func itemsOf(n *document.Node) []*document.Node {
	items := make([]*document.Node, len(n.Items))
	for i := range n.Items {
		items[i] = &n.Items[i]
	}
	return items
}

// overlay returns an object's members, with some others in the place of those of the same key.
func overlay(over []*document.Node, object *document.Node) []*document.Node {
	taken := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(over, itemsOf(object)), func(member *document.Node) bool {
		repeated := taken[member.Key]
		taken[member.Key] = true
		return repeated
	})
}

var serialName = regexp.MustCompile(`^<anonymous-\w+-\d+>$`)

// isParserSerial reports whether a member is the number that AsyncAPI's parser gives
// each schema in the files that it writes. One new field renumbers all that follow it.
func isParserSerial(member *document.Node) bool {
	return strings.HasPrefix(member.Key, "x-parser-") && serialName.MatchString(member.Text)
}

func (d *Differ) compareMembers(parent *Step, olds, news []*document.Node) {
	p := pairing{olds: slices.DeleteFunc(olds, isParserSerial), news: slices.DeleteFunc(news, isParserSerial)}
	key := func(n *document.Node) string { return n.Key }
	// A key may repeat in an outline, so equal members go first.
	member := func(n *document.Node) [2]string { return [2]string{n.Key, n.Text} }
	pairBy(&p, member, member)
	pairBy(&p, key, key)
	// A value that keeps its content under another key is renamed.
	content := func(s *side) func(*document.Node) uint64 {
		return func(n *document.Node) uint64 {
			if s.end(n).Kind() != document.Object {
				return 0
			}
			return s.fingerprint(n, fingerprintDepth)
		}
	}
	pairBy(&p, content(d.old), content(d.now))
	// Definitions come last, so that a path leads through what uses them.
	slices.SortStableFunc(p.pairs, func(a, b [2]*document.Node) int { return definitionsLast(a[0]) - definitionsLast(b[0]) })
	for old, now := range p.all {
		if d.writtenAlike(old, now) && old.Key == now.Key {
			continue
		}
		step := &Step{Parent: parent, Key: cmp.Or(old, now).Key, NewKey: cmp.Or(now, old).Key, OldSlot: old, NewSlot: now}
		d.compare(step)
		if step.Key != step.NewKey {
			renamed := *step
			renamed.Renamed = true
			d.found = append(d.found, &renamed)
		}
	}
}

func definitionsLast(member *document.Node) int {
	if IsDefinitionKey(member.Key) {
		return 1
	}
	return 0
}

// isOrdered reports whether a list means something else in another order: a tuple does, and any list within a value.
func isOrdered(list *Step) bool {
	for s := list; s.Parent != nil; s = s.Parent {
		isValue := s.Key == "const" || s.Key == "default" || s.Key == "example" || s.Key == "examples" && s != list
		if isValue && !slices.Contains(namedMembers, s.Parent.Key) {
			return true
		}
	}
	return list.Key == "items" || list.Key == "prefixItems"
}

// namedMembers are the keys whose members an author names, so that default or example is no keyword there.
var namedMembers = []string{
	"$defs", "channels", "definitions", "messages", "operations", "parameters", "properties", "responses", "schemas", "securitySchemes", "servers", "webhooks",
}

func (d *Differ) compareLists(list *Step) {
	p := pairing{olds: itemsOf(list.Old), news: itemsOf(list.New)}
	indexes := make(map[*document.Node]int, len(p.olds)+len(p.news))
	scalars := true
	for s, items := range map[*side][]*document.Node{d.old: p.olds, d.now: p.news} {
		for i, item := range items {
			indexes[item] = i
			scalars = scalars && s.end(item).Kind() < document.Array
		}
	}
	if !isOrdered(list) && len(p.olds)+len(p.news) > 2 {
		pairBy(&p, func(n *document.Node) uint64 { return d.old.fingerprint(n, fingerprintDepth) },
			func(n *document.Node) uint64 { return d.now.fingerprint(n, fingerprintDepth) })
		if scalars && len(p.olds)+len(p.news) > 0 {
			// A list of plain values reads best as a whole.
			d.found = append(d.found, list)
			return
		}
		pairBy(&p, d.old.name, d.now.name)
		pairBy(&p, referenceText, referenceText)
	}
	// What is left is paired in order, except for items with names of their own.
	unnamed := func(s *side) func(*document.Node) bool {
		return func(n *document.Node) bool { return s.name(n) == "" || len(list.Old.Items) == len(list.New.Items) }
	}
	pairBy(&p, unnamed(d.old), unnamed(d.now))
	for old, now := range p.all {
		if d.writtenAlike(old, now) {
			continue
		}
		index := strconv.Itoa(indexes[cmp.Or(old, now)])
		key, newKey := d.old.name(old), d.now.name(now)
		d.compare(&Step{Parent: list, Key: cmp.Or(key, newKey, index), NewKey: cmp.Or(newKey, key, index), Item: true, OldSlot: old, NewSlot: now})
	}
}

// name returns what a list's item calls itself, or "".
func (s *side) name(item *document.Node) string {
	item = s.end(item)
	return cmp.Or(item.Get("name").Str(), item.Get("id").Str())
}

func referenceText(n *document.Node) string { return n.Ref().Str() }

// pairing matches the values of two lists, by one trait after another.
type pairing struct {
	// olds and news are the values that have no counterpart yet.
	olds, news []*document.Node
	pairs      [][2]*document.Node
}

// pairBy pairs the values that share a trait, the first with the first. The zero value is no trait.
func pairBy[T comparable](p *pairing, oldTrait, newTrait func(*document.Node) T) {
	var none T
	// Most values stand where they stood, and need no looking up.
	for len(p.olds) > 0 && len(p.news) > 0 {
		if trait := oldTrait(p.olds[0]); trait == none || trait != newTrait(p.news[0]) {
			break
		}
		p.pairs, p.olds, p.news = append(p.pairs, [2]*document.Node{p.olds[0], p.news[0]}), p.olds[1:], p.news[1:]
	}
	if len(p.olds) == 0 || len(p.news) == 0 {
		return
	}
	queues, taken := make(map[T][]*document.Node, len(p.news)), make(map[*document.Node]bool, len(p.news))
	for _, now := range p.news {
		if trait := newTrait(now); trait != none {
			queues[trait] = append(queues[trait], now)
		}
	}
	p.olds = slices.DeleteFunc(p.olds, func(old *document.Node) bool {
		trait := oldTrait(old)
		queue := queues[trait]
		if len(queue) == 0 {
			return false
		}
		p.pairs = append(p.pairs, [2]*document.Node{old, queue[0]})
		queues[trait], taken[queue[0]] = queue[1:], true
		return true
	})
	p.news = slices.DeleteFunc(p.news, func(now *document.Node) bool { return taken[now] })
}

// all yields the pairs, and then each value that is left with nil for its counterpart.
func (p *pairing) all(yield func(old, now *document.Node) bool) {
	pairs := p.pairs
	for _, old := range p.olds {
		pairs = append(pairs, [2]*document.Node{old, nil})
	}
	for _, now := range p.news {
		pairs = append(pairs, [2]*document.Node{nil, now})
	}
	for _, pair := range pairs {
		if !yield(pair[0], pair[1]) {
			return
		}
	}
}
