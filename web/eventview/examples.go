package eventview

import "eventbook/catalog/payload/example"

// ExampleVerdict says in a few words whether an example passes the event's schemas.
func ExampleVerdict(checked example.Checked) string {
	switch {
	case checked.Valid():
		return "Matches the schema"
	case checked.Checked:
		return "Fails the schema"
	}
	return "Not checked"
}

// WhyNotChecked returns a sentence that says why an example has no verdict, or "".
func WhyNotChecked(checked example.Checked) string {
	if checked.WhyNot == "" {
		return ""
	}
	return "It cannot be checked: " + checked.WhyNot + "."
}
