package lint

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
	"eventbook/catalog/support/textutil"
)

var emailAddress = regexp.MustCompile(`(?i)[\w.+-]+@[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}`)

func privacyRules() []Rule {
	return []Rule{{
		ID: "personal-data-exposed", Severity: catalog.Warning, Goal: "Personal data stays in its payload",
		Reason: "A name, an address, a CloudEvents source or a key holds personal data. Those end up in logs, metrics and subscribers' tables, where nobody thinks to erase them. A field counts when it is marked `personalData`, lies in a marked object and is no id, or is plainly an email address, a phone number or the like.",
		Fix:    "Use an id of your own there. If the field is not personal, write `x-contract: {personalData: false}` on it.",
		event: func(r *eventCheck) {
			if !r.IsSubscribersCopy() {
				checkPersonalDataInTexts(r)
				checkPersonalDataInKeys(r)
			}
		},
	}, {
		ID: "personal-data-forever", Severity: catalog.Warning, Goal: "Its personal data is not kept forever",
		Reason: "A field marked `personalData` is on a channel that keeps events forever. A person may ask for erasure, and a log cannot erase one record.",
		Fix:    "Limit the retention, or send an id in place of the data. If tombstones or encryption see to erasure, waive this rule and say so.",
		event:  onEachChannel(checkPersonalDataRetention),
	}}
}

// isPersonalData reports whether a field or a parameter holds personal data. The row may be nil.
// A field within a marked object is personal too, unless it is an id.
func (r *eventCheck) isPersonalData(name string, row *catalog.Row) bool {
	var rows []*catalog.Row
	if row != nil {
		if !isID(catalog.LowerWords(row.Name)) {
			rows, _ = rowsAlong(r.layout, row.Path)
		}
		rows = append(rows, row)
	}
	for _, row := range slices.Backward(rows) {
		if row.Contract != nil && row.Contract.PersonalData != nil {
			return row.Personal()
		}
	}
	name = textutil.Fold(name)
	return row != nil && row.Type.Format == "email" || slices.ContainsFunc([]string{
		"email", "emailaddress", "phone", "phonenumber", "msisdn", "ssn", "passportnumber", "dateofbirth", "fullname", "lastname", "surname",
	}, func(suffix string) bool {
		return strings.HasSuffix(name, suffix) && (len(suffix) > 3 || name == suffix)
	})
}

// rowNamed returns the field that a placeholder stands for, by its path or its name.
func (r *eventCheck) rowNamed(name string) *catalog.Row {
	if row := r.layout.Locate(name).Row; row != nil {
		return row
	}
	rows, name := r.rows(), textutil.Fold(name)
	if i := slices.IndexFunc(rows, func(row *catalog.Row) bool { return textutil.Fold(row.Name) == name }); i >= 0 {
		return rows[i]
	}
	return nil
}

func checkPersonalDataInTexts(r *eventCheck) {
	check := func(what, text string, at catalog.Position, parameters []catalog.Parameter) {
		if strings.Contains(text, "@") && !strings.Contains(text, "://") && emailAddress.MatchString(text) {
			r.report(at, "The %s holds an email address.", what)
		}
		for _, part := range cloudevents.Template(text).Variables() {
			name := part[1 : len(part)-1]
			row := r.rowNamed(name)
			for _, parameter := range parameters {
				if _, pointer, located := strings.Cut(parameter.Location, "#/"); located && parameter.Name == name {
					row = r.layout.Locate(strings.ReplaceAll(pointer, "/", ".")).Row
				}
			}
			if r.isPersonalData(name, row) {
				r.report(at, "The %s holds %s, which is personal data.", what, name).forField(row)
			}
		}
	}
	if !r.Message.Unnamed {
		check("event's name", r.Name(), r.Message.At, nil)
	}
	for _, carriage := range r.Channels {
		check("channel's address", carriage.Route.Address, carriage.Route.At, carriage.Route.Parameters)
	}
	envelope := r.Contract.Envelope
	check("CloudEvents source", envelope.Source.Get(), envelope.Source.Position(), nil)
	check("CloudEvents type", envelope.Type.Get(), envelope.Type.Position(), nil)
}

func checkPersonalDataInKeys(r *eventCheck) {
	reported := map[string]bool{"": true}
	check := func(what, path string, at catalog.Position) {
		if reported[path] {
			return
		}
		if row := r.layout.Locate(path).Row; r.isPersonalData(path, row) {
			reported[path] = true
			r.report(at, "The %s holds %s, which is personal data.", what, path).forField(row)
		}
	}
	c := &r.Contract
	check("ordering key", c.Ordering.Key.Get(), c.Ordering.Key.Position())
	for _, path := range c.Identity.Fields.Get() {
		check("identity", path, c.Identity.Fields.At)
	}
	check("subject", c.Subject.Field.Get(), c.Subject.Field.Position())
	check("CloudEvents id", c.Envelope.IDFrom.Get(), c.Envelope.IDFrom.Position())
	key := r.KeySource()
	for _, row := range r.KeyFields().Rows {
		// A mark in the key's own schema comes before what the payload says of that name.
		switch marked := row.Contract != nil && row.Contract.PersonalData != nil; {
		case !marked && row.Type == key.Schema.Root() && row.Type.Format == "email":
			check("Kafka key", "email", key.At)
		case !marked && row.Type != key.Schema.Root():
			check("Kafka key", row.Path, key.At)
		case row.Personal() && row.Type == key.Schema.Root():
			r.report(key.At, "The Kafka key is personal data.").forField(&row)
		case row.Personal() && !reported[row.Path]:
			r.report(key.At, "The Kafka key holds %s, which is personal data.", row.Path).forField(&row)
		}
	}
}

func checkPersonalDataRetention(r *eventCheck) {
	kept := r.Contract.Retention
	at := kept.Period.Position()
	if kept.Period.Get() != catalog.Forever {
		if at = kept.Cleanup.Position(); kept.Cleanup.Get() != "compact" {
			return
		}
	}
	all := r.rows()
	for _, row := range r.KeyFields().Rows {
		if same := r.layout.Fields.Find(row.Path); same == nil || !same.Personal() {
			all = append(all, &row)
		}
	}
	r.reportRows(all, (*catalog.Row).Personal, func(rows []*catalog.Row) *rawFinding {
		return r.report(at, "%s is kept forever, with personal data in %s.", r.label(), listNames(pathsOf(rows)))
	})
}
