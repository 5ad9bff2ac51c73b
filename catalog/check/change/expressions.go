package change

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// compareExpressions compares the rules that are written as expressions, on a message and on the fields that it keeps.
func (w *schemaDiff) compareExpressions(at location, old, now *catalog.Type) {
	olds, news := expressionsByField(old), expressionsByField(now)
	if len(olds)+len(news) == 0 {
		return
	}
	w.compareExpressionsOn(at, olds[""], news[""])
	for _, match := range matchFields(pointers(old.Fields), pointers(now.Fields)) {
		if match.old != nil && match.now != nil {
			fieldAt := at.forField(match.old, match.now).withFieldKeys(match.old.Contract, match.now.Contract)
			w.compareExpressionsOn(fieldAt, olds[match.old.Name], news[match.now.Name])
		}
	}
}

func expressionsByField(t *catalog.Type) (byField map[string][]*catalog.Expression) {
	for _, restriction := range t.Restrictions {
		if e := restriction.Expression; e != nil {
			if byField == nil {
				byField = map[string][]*catalog.Expression{}
			}
			byField[e.Field] = append(byField[e.Field], e)
		}
	}
	return byField
}

func (w *schemaDiff) compareExpressionsOn(at location, old, now []*catalog.Expression) {
	lost, gained := notImplied(old, now), notImplied(now, old)
	was, is := sourcesOnlyIn(old, now), sourcesOnlyIn(now, old)
	var f *pendingChange
	switch {
	case !lost && !gained:
		return
	case lost && gained:
		f = w.add(at, Breaking, ConstraintsChanged,
			"a CEL rule on %s changes from %s to %s. Eventbook does not evaluate CEL, so a break cannot be ruled out.", at, abbreviate(was), abbreviate(is))
	case is == "":
		f = w.add(at, w.wideningClass(), ConstraintsChanged, "%s no longer has the CEL rule %s.", at, abbreviate(was))
	case was == "":
		f = w.add(at, w.narrowingClass(), ConstraintsChanged, "%s now has the CEL rule %s.", at, abbreviate(is))
	case lost:
		f = w.add(at, w.wideningClass(), ConstraintsChanged, "a CEL rule on %s loosens from %s to %s.", at, abbreviate(was), abbreviate(is))
	default:
		f = w.add(at, w.narrowingClass(), ConstraintsChanged, "a CEL rule on %s tightens from %s to %s.", at, abbreviate(was), abbreviate(is))
	}
	f.setValues(was, is)
}

// notImplied reports whether some rules ask for anything that the others are not known to ensure.
func notImplied(rules, others []*catalog.Expression) bool {
	ensured := map[string][]catalog.Constraint{}
	for _, other := range others {
		ensured[other.Within] = append(ensured[other.Within], other.Conditions...)
	}
	return slices.ContainsFunc(rules, func(rule *catalog.Expression) bool {
		return slices.ContainsFunc(rule.Conditions, func(c catalog.Constraint) bool { return !impliedBy(c, ensured[rule.Within]) })
	})
}

func sourcesOnlyIn(rules, others []*catalog.Expression) string {
	var sources []string
	for _, rule := range rules {
		same := func(other *catalog.Expression) bool {
			return other.Within == rule.Within && slices.Equal(other.Conditions, rule.Conditions)
		}
		if !slices.ContainsFunc(others, same) {
			sources = append(sources, oneLine(rule.Source))
		}
	}
	return strings.Join(sources, " and ")
}
