package avro

import (
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// use is a value that is checked against a union.
type use struct {
	union *avroType
	value *document.Node
}

// choice is one way to read a value: as a branch, with or without a wrapper that names it.
type choice struct {
	branch *avroType
	value  *document.Node
	faults int
}

// union reports the faults of the branch that comes closest.
func (c *checker) union(t *avroType, n *document.Node) {
	var buffer [4]choice
	choices := c.choices(buffer[:0], t, n)
	switch {
	case len(choices) == 0:
		c.fail("type", jsonvalue.Mismatch, t, jsonvalue.Describe(n.Type))
	case len(choices) == 1:
		c.check(choices[0].branch, choices[0].value)
	default:
		if best := c.closest(use{t, n}, choices); c.trying {
			c.faults += best.faults
		} else if best.faults > 0 {
			c.check(best.branch, best.value)
		}
	}
}

func (c *checker) choices(choices []choice, t *avroType, n *document.Node) []choice {
	wrapped := n.Type == document.Object && len(n.Items) == 1 && !c.plain
	for _, branch := range t.branches {
		if wrapped && (n.Items[0].Key == branch.tag() || n.Items[0].Key == shortName(branch.tag())) {
			choices = append(choices, choice{branch: branch, value: &n.Items[0]})
		}
	}
	for _, branch := range t.branches {
		if c.fits(branch, n) {
			choices = append(choices, choice{branch: branch, value: n})
		}
	}
	return choices
}

// closest remembers its answers, or nested unions would take exponential time.
func (c *checker) closest(at use, choices []choice) choice {
	if best, known := c.chosen[at]; known {
		return best
	}
	trying, faults := c.trying, c.faults
	var best choice
	for i, candidate := range choices {
		c.trying, c.faults = true, 0
		c.check(candidate.branch, candidate.value)
		if candidate.faults = c.faults; i == 0 || candidate.faults < best.faults {
			best = candidate
		}
		if best.faults == 0 {
			break
		}
	}
	c.trying, c.faults = trying, faults
	if c.chosen == nil {
		c.chosen = map[use]choice{}
	}
	c.chosen[at] = best
	return best
}
