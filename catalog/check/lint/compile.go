package lint

import "eventbook/catalog"

// compileSchemas reports the faults that only compiling reveals.
func compileSchemas(r *eventCheck) {
	r.appliesIf(r.Message.Payload != nil)
	compile(&r.ruleRun, r.compiled.Payload)
	compile(&r.ruleRun, r.compiled.Headers)
	for _, party := range r.Subscribers() {
		if own := party.Use.Message; own != nil && own.At != r.Message.At {
			for _, n := range append(compileCopy(r, own.Payload, r.Message.Payload), compileCopy(r, own.Headers, r.Message.Headers)...) {
				n.forSubscriber(party)
			}
		}
	}
}

// compileCopy compiles a subscriber's schema, unless it is the publisher's.
func compileCopy(r *eventCheck, own, published catalog.Schema) []*rawFinding {
	if own == nil || published != nil && (own.Position() == published.Position() || own.Digest() == published.Digest()) {
		return nil
	}
	return compile(&r.ruleRun, own)
}

func compileSharedTypes(a *ruleRun) {
	for _, shared := range a.snapshot().Types {
		if len(shared.UsedBy) == 0 && !shared.Unrelated {
			compile(a, shared.Schema)
		}
	}
}

func compile(a *ruleRun, schema catalog.Schema) (notes []*rawFinding) {
	if schema == nil {
		return nil
	}
	_, findings := schema.Validator()
	for _, finding := range findings {
		notes = append(notes, a.add(finding))
	}
	return notes
}
