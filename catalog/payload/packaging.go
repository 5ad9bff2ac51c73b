package payload

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/member"
)

// wrapperViolation returns the one fault of a value that a tool has packed payloads
// into, or nil. The schema's own errors would not say how to unpack it.
func (c *Checker) wrapperViolation(message catalog.JSON, object member.Object) []catalog.Violation {
	root := c.payload.root
	if root.Kind != catalog.KindObject {
		return nil
	}
	if rest, listed := strings.CutPrefix(strings.TrimSpace(string(message)), "["); listed && strings.HasPrefix(strings.TrimSpace(rest), "{") {
		return []catalog.Violation{{Rule: "type", Message: "The payload must be an object, but is an array. " +
			"If this is a list of payloads, put each on a line of its own, as jq -c '.[]' does."}}
	}
	foreign := func(name string) bool { return object.Get(name) != "" && !root.Declares(name) }
	if foreign("partition") && foreign("offset") && foreign("value") {
		return []catalog.Violation{{Rule: RuleUnchecked, Message: "This is a Kafka record, but not as kcat -J writes it. Pass its payload alone, as jq -rc .value does."}}
	}
	return nil
}
