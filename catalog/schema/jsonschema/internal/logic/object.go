package logic

import (
	"maps"
	"slices"
)

// objectPlan is what the tests ask of an object.
type objectPlan struct {
	*branch
	// mentioned holds what is asked of each name that a test mentions.
	mentioned map[string]memberPlan
	// general are the Members tests that hold, and demands those that fail.
	general, demands []literal
	// present lists the names that must be there.
	present []string
	members map[string]*Value
}

// memberPlan is what the tests ask of one member.
type memberPlan struct {
	// goal is what it must satisfy, if it is there.
	goal            []literal
	absent, present bool
	// declared reports that the writer's tests mention it, and foreign that the reader's need it to be there.
	declared, foreign bool
}

func (b *branch) object() Outcome {
	p := b.planObject()
	least, most := b.sizeBounds()
	if least > most || len(p.present) > most || len(p.demands) > 0 && most == 0 {
		return Outcome{}
	}
	// One impossible demand settles the matter, so all are looked at before giving up.
	verdict := Found
	for _, name := range p.present {
		if verdict = min(verdict, p.addMember(name, p.mentioned[name].foreign)); verdict == Unsatisfiable {
			return Outcome{}
		}
	}
	for _, demand := range p.demands {
		if verdict = min(verdict, p.satisfyDemand(demand)); verdict == Unsatisfiable {
			return Outcome{}
		}
	}
	if verdict == Found {
		verdict = p.padToMinimum(least)
	}
	if verdict != Found {
		return Outcome{Verdict: verdict}
	}
	v := &Value{Kind: Objects, Members: p.members}
	for name, member := range p.members {
		v.contentSize += len(name) + member.approximateSize()
	}
	return Outcome{Found, v}
}

func (b *branch) planObject() *objectPlan {
	p := &objectPlan{branch: b, mentioned: make(map[string]memberPlan, len(b.members))}
	for _, l := range b.tests {
		switch {
		case l.Op == Members && l.holds:
			p.general = append(p.general, l)
		case l.Op == Members:
			p.demands = append(p.demands, l)
		case l.Op == Has || l.Op == Member:
			p.mention(l)
		}
	}
	slices.Sort(p.present)
	p.members = make(map[string]*Value, len(p.present))
	return p
}

func (p *objectPlan) mention(l literal) {
	member := p.mentioned[l.Text]
	if l.Op == Member {
		member.goal = append(member.goal, l.part(0))
	}
	member.declared = member.declared || !l.reader
	if l.holds == (l.Op == Has) {
		if !member.present {
			p.present = append(p.present, l.Text)
		}
		member.present, member.foreign = true, member.foreign || l.reader
	} else if l.Op == Has {
		member.absent = true
	}
	p.mentioned[l.Text] = member
}

// addMember adds a member that also satisfies more. ForReader says that it is there
// only to break the reader's formula.
func (p *objectPlan) addMember(name string, forReader bool, more ...literal) Verdict {
	member := p.mentioned[name]
	goal, declared := append(slices.Clip(member.goal), more...), member.declared
	for _, l := range p.general {
		if p.holds(l.Parts[1], Text(name)) {
			goal, declared = append(goal, l.part(0)), declared || !l.reader
		}
	}
	if member.absent {
		return Unsatisfiable
	}
	if p.declaredOnly && forReader && !declared {
		// Where the reader limits all members, any further name might do as well.
		p.wanted = append(p.wanted, func(other string) bool { return other == name || len(more) > 0 && !p.mentioned[other].declared })
		return Unsatisfiable
	}
	outcome := p.solve(goal...)
	if outcome.Verdict == Found {
		p.members[name] = outcome.Value
	}
	return outcome.Verdict
}

// satisfyDemand adds or replaces a member for which a Members test fails.
func (p *objectPlan) satisfyDemand(demand literal) Verdict {
	names, verdict := slices.Sorted(maps.Keys(p.mentioned)), Unsatisfiable
	for _, name := range names {
		if p.holds(demand.Parts[1], Text(name)) {
			if verdict = max(verdict, p.addMember(name, demand.reader, demand.part(0))); verdict == Found {
				return Found
			}
		}
	}
	return max(verdict, p.addUndeclaredMember(p.nameOtherThan(names, mustHold(demand.Parts[1])), p.general, demand.reader, demand.part(0)))
}

// nameOtherThan returns the goal for a name that is none of some others.
func (p *objectPlan) nameOtherThan(names []string, more ...literal) []literal {
	p.spend(len(names))
	return append(more, mustHold(p.Is(Strings)), mustHold(p.Names(names)).opposite())
}

// addUndeclaredMember adds a member whose name satisfies a goal. The general tests divide
// such names into classes, and one name of each class is tried.
func (p *objectPlan) addUndeclaredMember(name, undecided []literal, forReader bool, more ...literal) Verdict {
	outcome := p.solve(name...)
	if outcome.Verdict == Unsatisfiable || p.Exhausted() {
		return outcome.Verdict
	}
	if len(undecided) == 0 {
		if outcome.Verdict == Undecided {
			return Undecided
		}
		return p.addMember(outcome.Value.Text, forReader, more...)
	}
	verdict, inside := Unsatisfiable, mustHold(undecided[0].Parts[1])
	for _, side := range []literal{inside.opposite(), inside} {
		if side.holds && undecided[0].Parts[0].Never() {
			continue
		}
		if verdict = max(verdict, p.addUndeclaredMember(append(slices.Clip(name), side), undecided[1:], forReader, more...)); verdict == Found {
			break
		}
	}
	return verdict
}

// padToMinimum adds members until there are enough.
func (p *objectPlan) padToMinimum(least int) Verdict {
	if len(p.members) >= least {
		return Found
	}
	forReader := !slices.ContainsFunc(p.tests, func(l literal) bool { return l.Op == AtLeast && !l.reader && l.Count >= least })
	names, failure := slices.Sorted(maps.Keys(p.mentioned)), Unsatisfiable
	for _, name := range names {
		if len(p.members) < least && p.members[name] == nil && p.addMember(name, forReader) == Undecided {
			failure = Undecided
		}
	}
	for len(p.members) < least {
		taken := slices.AppendSeq(slices.Clip(names), maps.Keys(p.members))
		if verdict := p.addUndeclaredMember(p.nameOtherThan(taken), p.general, forReader); verdict != Found || p.Exhausted() {
			return max(failure, min(verdict, Undecided))
		}
	}
	return Found
}
