package change

import (
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
)

// match is one thing on both sides. Either is nil when the other has no counterpart.
type match[T any] struct{ old, now *T }

// matching pairs the items of two lists, by one trait after another.
type matching[T any] struct {
	olds, news []*T
	matches    []match[T]
}

// by pairs the items that share a trait which no other item has. An empty trait is none.
func (m *matching[T]) by(trait func(*T) string) {
	m.between(trait, func(item *T) []string { return []string{trait(item)} })
}

// between is by for new items that answer to several traits.
func (m *matching[T]) between(oldTrait func(*T) string, newTraits func(*T) []string) {
	if len(m.olds) == 0 || len(m.news) == 0 {
		return
	}
	counts, candidates := make(map[string]int, len(m.olds)), make(map[string][]*T, len(m.news))
	for _, old := range m.olds {
		counts[oldTrait(old)]++
	}
	for _, item := range m.news {
		for _, trait := range newTraits(item) {
			candidates[trait] = append(candidates[trait], item)
		}
	}
	m.pair(func(old *T) *T {
		if trait := oldTrait(old); trait != "" && counts[trait] == 1 && len(candidates[trait]) == 1 {
			return candidates[trait][0]
		}
		return nil
	})
}

// inOrder pairs the items that share a trait, the first with the first.
func (m *matching[T]) inOrder(trait func(*T) string) {
	queues := map[string][]*T{}
	for _, item := range m.news {
		key := trait(item)
		queues[key] = append(queues[key], item)
	}
	m.pair(func(old *T) (next *T) {
		if key := trait(old); len(queues[key]) > 0 {
			next, queues[key] = queues[key][0], queues[key][1:]
		}
		return next
	})
}

// pair takes out of both lists the items for which choose finds a counterpart.
func (m *matching[T]) pair(choose func(old *T) *T) {
	taken := make(map[*T]bool, len(m.news))
	m.olds = slices.DeleteFunc(m.olds, func(old *T) bool {
		item := choose(old)
		if item == nil || taken[item] {
			return false
		}
		taken[item], m.matches = true, append(m.matches, match[T]{old, item})
		return true
	})
	m.news = slices.DeleteFunc(m.news, func(item *T) bool { return taken[item] })
}

// all returns what is gone, what is paired and what is new, in that order.
func (m *matching[T]) all() []match[T] {
	all := make([]match[T], 0, len(m.olds)+len(m.matches)+len(m.news))
	for _, old := range m.olds {
		all = append(all, match[T]{old: old})
	}
	all = append(all, m.matches...)
	for _, item := range m.news {
		all = append(all, match[T]{now: item})
	}
	return all
}

// matchFields pairs fields by name, and then by what a field keeps through a
// rename. To have the same type is not enough, since most fields are strings.
func matchFields(olds, news []*catalog.Field) []match[catalog.Field] {
	m := matching[catalog.Field]{olds: slices.Clone(olds), news: slices.Clone(news)}
	name := func(f *catalog.Field) string { return f.Name }
	typed := func(trait func(*catalog.Field) string) {
		m.by(func(f *catalog.Field) string {
			if text := trait(f); text != "" {
				return f.Type.Kind.String() + " " + text
			}
			return ""
		})
	}
	m.inOrder(name)
	m.between(name, aliasesOf)
	if len(olds) > 0 && olds[0].Number != 0 {
		typed(func(f *catalog.Field) string { return strconv.Itoa(int(f.Number)) })
		return m.all()
	}
	m.by(func(f *catalog.Field) string { return strings.ReplaceAll(catalog.Slug(f.Name), "-", "") })
	typed(func(f *catalog.Field) string {
		if f.Description == f.Type.Description && f.Type.Name != "" {
			return ""
		}
		return f.Description
	})
	if len(m.olds) == 1 && len(m.news) == 1 && respelled(m.olds[0], m.news[0]) {
		m.pair(func(*catalog.Field) *catalog.Field { return m.news[0] })
	}
	return m.all()
}

func aliasesOf(field *catalog.Field) []string {
	if field.Contract == nil {
		return nil
	}
	return field.Contract.Aliases
}

// respelled reports whether the only field that goes is the only one that
// comes: of the same type, with the same content or much the same name.
func respelled(old, now *catalog.Field) bool {
	if label(old.Type) != label(now.Type) || old.Required != now.Required {
		return false
	}
	a, b := "-"+catalog.Slug(old.Name)+"-", "-"+catalog.Slug(now.Name)+"-"
	rich := len(old.Type.Fields)+len(old.Type.Enum) > 1
	return rich && outline(old.Type) == outline(now.Type) || strings.Contains(a, b) || strings.Contains(b, a) ||
		catalog.Nearest(old.Name, []string{now.Name}) != ""
}

// outline is a type's own level as a text that does not depend on order.
func outline(t *catalog.Type) string {
	parts := []string{t.Kind.String(), t.Native, t.Format}
	for _, field := range t.Fields {
		parts = append(parts, "field "+field.Name+" "+field.Type.Kind.String()+" "+strconv.FormatBool(field.Required))
	}
	for _, value := range t.Enum {
		parts = append(parts, "value "+string(value.JSON))
	}
	for _, constraint := range t.Constraints {
		parts = append(parts, constraint.Name+" "+constraint.Value)
	}
	if t.Elem != nil {
		parts = append(parts, "of "+t.Elem.Label())
	}
	slices.Sort(parts)
	return strings.Join(parts, "\x00")
}
