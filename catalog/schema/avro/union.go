package avro

import (
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// unionValue is a value that is checked against a union.
type unionValue struct {
	union *avroType
	value *document.Node
}

// unionCandidate is one way to read a value: as a branch, with or without a wrapper that names it.
type unionCandidate struct {
	branch *avroType
	value  *document.Node
	faults int
}

// union reports the faults of the branch that comes closest.
func (c *checker) union(t *avroType, n *document.Node) {
	var buffer [4]unionCandidate
	choices := c.unionCandidates(buffer[:0], t, n)
	switch {
	case len(choices) == 0:
		c.fail("type", jsonvalue.Mismatch, t, jsonvalue.Describe(n.Type))
	case len(choices) == 1:
		c.check(choices[0].branch, choices[0].value)
	default:
		if best := c.closestCandidate(unionValue{t, n}, choices); c.countOnly {
			c.faults += best.faults
		} else if best.faults > 0 {
			c.check(best.branch, best.value)
		}
	}
}

func (c *checker) unionCandidates(choices []unionCandidate, t *avroType, n *document.Node) []unionCandidate {
	wrapped := n.Type == document.Object && len(n.Items) == 1 && !c.defaultsEncoding
	for _, branch := range t.branches {
		if wrapped && (n.Items[0].Key == branch.branchName() || n.Items[0].Key == shortName(branch.branchName())) {
			choices = append(choices, unionCandidate{branch: branch, value: &n.Items[0]})
		}
	}
	for _, branch := range t.branches {
		if c.hasJSONType(branch, n) {
			choices = append(choices, unionCandidate{branch: branch, value: n})
		}
	}
	return choices
}

// closestCandidate remembers its answers, or nested unions would take exponential time.
func (c *checker) closestCandidate(at unionValue, choices []unionCandidate) unionCandidate {
	if best, known := c.chosen[at]; known {
		return best
	}
	trying, faults := c.countOnly, c.faults
	var best unionCandidate
	for i, candidate := range choices {
		c.countOnly, c.faults = true, 0
		c.check(candidate.branch, candidate.value)
		if candidate.faults = c.faults; i == 0 || candidate.faults < best.faults {
			best = candidate
		}
		if best.faults == 0 {
			break
		}
	}
	c.countOnly, c.faults = trying, faults
	if c.chosen == nil {
		c.chosen = map[unionValue]unionCandidate{}
	}
	c.chosen[at] = best
	return best
}
