package catalog

// Waiver sets aside the findings of one rule, or one kind of change, where it stands.
type Waiver struct {
	Rule Rule
	// Field narrows the waiver to one field path.
	Field  string
	Reason string
	At     Position
}

// FindWaiver returns the waiver that sets aside a rule's finding about a field, or
// nil. The field is "" for a finding about no field. A waiver for a field
// covers the fields below it.
func FindWaiver(waivers []Waiver, rule Rule, field string) *Waiver {
	for i, waiver := range waivers {
		if waiver.Rule == rule && PathWithin(field, waiver.Field) {
			return &waivers[i]
		}
	}
	return nil
}
