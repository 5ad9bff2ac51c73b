package bare

import (
	"slices"

	"eventbook/catalog"
)

// graph says who refers to whom among the types of all candidates.
type graph struct {
	nodesOf  map[*Candidate][]*node
	bySymbol map[string][]*node
	families []*family
}

// node is a declared type with what others say about it, for one call of Classify.
type node struct {
	*declaredType
	file   *Candidate
	family *family
	// users are the types that hold or extend this one.
	users []user
	// api is the file of an API that takes or returns it, or "".
	api string
	// offeredBy is an envelope that lists it, or nil.
	offeredBy *node
	// isEnvelope reports that its own choice counts.
	isEnvelope bool

	unrelated, unrelatedKnown bool
}

type user struct {
	*node
	extends bool
}

// family holds the versions of one name, which are all of one kind.
type family struct {
	// versions has the latest first.
	versions []*node
	patterns []string
	// patternsDigest saves each of many versions from covering all the patterns again.
	patternsDigest string
	guess          catalog.Guess
}

func newGraph(candidates []*Candidate) *graph {
	g := &graph{nodesOf: make(map[*Candidate][]*node, len(candidates)), bySymbol: make(map[string][]*node, len(candidates))}
	for _, c := range candidates {
		for _, t := range c.types {
			n := &node{declaredType: t, file: c}
			g.nodesOf[c], g.bySymbol[t.symbol] = append(g.nodesOf[c], n), append(g.bySymbol[t.symbol], n)
		}
	}
	// A test that refers to an event does not make it a part of anything.
	referrers := slices.DeleteFunc(slices.Clone(candidates), func(c *Candidate) bool { return c.apart.unrelated })
	for _, c := range referrers {
		g.linkUses(c)
	}
	for _, c := range referrers {
		g.linkEnvelopes(c)
	}
	for _, c := range candidates {
		// What is declared within a type is listed only if that type turns out to be an envelope.
		g.nodesOf[c] = slices.DeleteFunc(g.nodesOf[c], func(n *node) bool { return n.within != nil && n.offeredBy == nil })
	}
	g.groupVersions(candidates)
	return g
}

func (g *graph) linkUses(c *Candidate) {
	for _, symbol := range c.apiSymbols {
		for _, n := range g.bySymbol[symbol] {
			if n.api == "" && catalog.SourceOf(n.file.File) == catalog.SourceOf(c.File) {
				n.api = c.File
			}
		}
	}
	for _, from := range g.nodesOf[c] {
		for _, ref := range from.references {
			for _, n := range g.resolve(from, ref.symbol) {
				n.users = append(n.users, user{from, ref.extends})
			}
		}
	}
}

func (g *graph) linkEnvelopes(c *Candidate) {
	envelopes := map[*declaredType]*node{}
	for _, n := range g.nodesOf[c] {
		if n.within != nil {
			n.offeredBy = envelopes[n.within]
		}
		if n.envelope == nil || !n.envelope.certain && (n.servesAPI() || n.isHeld()) {
			continue
		}
		n.isEnvelope, envelopes[n.declaredType] = true, n
		for _, symbol := range n.envelope.symbols {
			for _, offered := range g.resolve(n, symbol) {
				if offered.offeredBy == nil && n.makesEventOf(offered) {
					offered.offeredBy = n
				}
			}
		}
	}
}

// makesEventOf reports whether an envelope's listing counts for one of its alternatives.
func (n *node) makesEventOf(offered *node) bool {
	onlyGroups := offered.envelope != nil && offered.envelope.certain && offered.envelope.exhaustive
	// A choice that is itself a part may well be a choice between parts.
	isPart := offered.file.apart.why != "" || slices.ContainsFunc(offered.users, func(u user) bool { return u.node != n })
	return offered.hasContent && !onlyGroups && (!isPart || !n.isHeld())
}

// servesAPI reports whether an API takes or returns the type, or its name says so.
func (n *node) servesAPI() bool { return n.api != "" || n.namedAsCall }

// isBatch reports whether the type has nothing but a list, and is no API's answer.
func (n *node) isBatch() bool {
	fields := n.message.Payload.Root().Fields
	return len(fields) == 1 && fields[0].Type.Kind == catalog.KindArray && !n.servesAPI()
}

// isHeld reports whether another type has this one in a field.
func (n *node) isHeld() bool {
	return slices.ContainsFunc(n.users, func(u user) bool { return !u.extends })
}

// resolve returns the types that a symbol means where a type uses it. Two
// projects may each have a type of one name, so its file must be one that the
// user reads. Avro's full names are meant to be unique, and hold throughout a source.
func (g *graph) resolve(from *node, symbol string) (found []*node) {
	for _, n := range g.bySymbol[symbol] {
		format := from.message.Payload.Format()
		if n.familyKey == from.familyKey || n.message.Payload.Format() != format {
			continue
		}
		byName := format == catalog.Avro && symbol != shortName(symbol) && catalog.SourceOf(n.file.File) == catalog.SourceOf(from.file.File)
		if format == catalog.JSONSchema || byName || slices.Contains(from.message.Payload.Files(), n.file.File) {
			found = append(found, n)
		}
	}
	return found
}

func (g *graph) groupVersions(candidates []*Candidate) {
	byKey := make(map[string]*family, len(candidates))
	for _, c := range candidates {
		for _, n := range g.nodesOf[c] {
			n.family = byKey[n.familyKey]
			if n.family == nil {
				n.family = &family{}
				byKey[n.familyKey], g.families = n.family, append(g.families, n.family)
			}
			n.family.versions, n.family.patterns = append(n.family.versions, n), append(n.family.patterns, n.pattern)
		}
	}
	for _, f := range g.families {
		f.patterns = slices.Compact(f.patterns)
		f.patternsDigest = catalog.DigestOf(f.patterns...).String()
		slices.SortStableFunc(f.versions, func(a, b *node) int { return catalog.CompareVersions(b.version(), a.version()) })
	}
}

func (n *node) version() string { return n.message.Contract.Version.Get() }

// first returns the latest version that meets a condition, or nil.
func (f *family) first(condition func(*node) bool) *node {
	if i := slices.IndexFunc(f.versions, condition); i >= 0 {
		return f.versions[i]
	}
	return nil
}

// user returns a type that makes the family a part of itself, or nil. To extend
// a schema says less than to hold it, since one event may build on another.
// So it does not count for a name such as GateOpened, nor for a frozen version. Nor
// does a batch count for such a name, since what is sent in batches is sent.
func (f *family) user() *node {
	for _, n := range f.versions {
		frozen := n.version() != f.versions[0].version() || n.file.namedByVersion
		for _, u := range n.users {
			if u.isBatch() && n.namedAsEvent && !describesNoun(n.message.Name) {
				continue
			}
			if !u.extends || !frozen && !n.namedAsEvent {
				return u.node
			}
		}
	}
	return nil
}
