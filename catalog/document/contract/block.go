package contract

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Block reads x-contract on a service, a channel or a message.
func (r Reader) Block(n *document.Node) (c catalog.Contract) {
	if n != nil {
		r.Mapping(n, r.BlockKeys(&c))
	}
	return c
}

// BlockKeys returns the keys of a block, which fill in c, for a mapping that has more.
func (r Reader) BlockKeys(c *catalog.Contract) Keys {
	return Keys{
		"id":       r.Into(&c.ID),
		"formerly": func(n *document.Node) { c.Formerly = listFact(n, r.names(n)) },
		"owner":    func(n *document.Node) { c.Owner = r.Owner(n) },
		"domain":   r.Into(&c.Domain),
		"version":  r.Into(&c.Version),
		"status": func(n *document.Node) {
			word := r.Choice(n, string(catalog.Draft), string(catalog.Active), string(catalog.Deprecated), string(catalog.Retired))
			c.Status = withValue(word, catalog.Status(word.Get()))
		},
		"deprecation":    func(n *document.Node) { c.Deprecation = r.deprecation(n) },
		"meaning":        r.Into(&c.Meaning),
		"publishedWhen":  r.Into(&c.PublishedWhen),
		"systemOfRecord": r.Into(&c.SystemOfRecord),
		"identity": r.mappingOrShorthand("fields", Keys{
			"fields": func(n *document.Node) { c.Identity.Fields = listFact(n, r.names(n)) },
			"scope":  r.Into(&c.Identity.Scope),
		}),
		"subject":   r.mappingOrShorthand("field", Keys{"field": r.Into(&c.Subject.Field), "scope": r.Into(&c.Subject.Scope)}),
		"eventTime": r.Into(&c.EventTime),
		"delivery":  r.oneOf(&c.Delivery, "at-least-once", "at-most-once", "exactly-once"),
		"ordering":  r.mappingOrShorthand("key", Keys{"key": r.Into(&c.Ordering.Key), "note": r.Into(&c.Ordering.Note)}),
		"retention": r.mappingOrShorthand("period", Keys{
			"period":  func(n *document.Node) { c.Retention.Period = r.Duration(n) },
			"cleanup": func(n *document.Node) { c.Retention.Cleanup = r.cleanup(n) },
			"kind":    r.oneOf(&c.Retention.Kind, "transactional", "telemetry", "state", "audit", "history"),
		}),
		"replay": func(n *document.Node) {
			r.Mapping(n, Keys{
				"versions":    func(n *document.Node) { c.Replay.Versions = r.Range(n) },
				"sideEffects": r.Into(&c.Replay.SideEffects),
			})
		},
		"compatibility": r.oneOf(&c.Compatibility,
			"backward", "backward-transitive", "forward", "forward-transitive", "full", "full-transitive", "none"),
		"unknownVersions": r.Into(&c.UnknownVersions),
		"registrySubject": r.Into(&c.RegistrySubject),
		"envelope":        r.mappingOrShorthand("format", r.envelopeKeys(&c.Envelope)),
		"waive":           func(n *document.Node) { c.Waivers = r.Waivers(n) },
	}
}

// Into returns a key's function that stores a text.
func (r Reader) Into(fact **catalog.Text) func(*document.Node) {
	return func(n *document.Node) { *fact = r.Text(n) }
}

// IntoString returns a key's function that stores a text without its position.
func (r Reader) IntoString(text *string) func(*document.Node) {
	return func(n *document.Node) { *text = r.Text(n).Get() }
}

func (r Reader) oneOf(fact **catalog.Text, choices ...string) func(*document.Node) {
	return func(n *document.Node) { *fact = r.Choice(n, choices...) }
}

// mappingOrShorthand reads a mapping that may be shortened to the value of its main key.
func (r Reader) mappingOrShorthand(main string, keys Keys) func(*document.Node) {
	return func(n *document.Node) {
		if n = r.follow(n); n.Kind() == document.Object {
			r.Mapping(n, keys)
		} else {
			keys[main](n)
		}
	}
}

// cleanup reads one policy or both, which Kafka takes in either order and as a list.
func (r Reader) cleanup(n *document.Node) *catalog.Text {
	policies := listFact(n, r.names(n))
	if policies == nil {
		return nil
	}
	text := strings.Split(strings.ToLower(strings.Join(policies.Value, ",")), ",")
	slices.Sort(text)
	return r.choose(n, &catalog.Text{Value: strings.Join(text, ","), At: policies.At}, "delete", "compact", "compact,delete")
}

func (r Reader) envelopeKeys(e *catalog.Envelope) Keys {
	return Keys{
		"format": func(n *document.Node) {
			if e.Format = r.Text(n); sameWord(e.Format.Get(), catalog.CloudEvents) {
				e.Format.Value = catalog.CloudEvents
			}
		},
		"mode":        r.oneOf(&e.Mode, catalog.Structured, catalog.Binary),
		"specversion": r.Into(&e.SpecVersion),
		"type":        r.Into(&e.Type),
		"source":      r.Into(&e.Source),
		"dataschema":  r.Into(&e.DataSchema),
		"idFrom":      r.Into(&e.IDFrom),
	}
}

// Owner reads the id of a team, or a mapping of contact details.
func (r Reader) Owner(n *document.Node) *catalog.Fact[catalog.Owner] {
	var owner catalog.Owner
	if n = r.follow(n); n.Kind() == document.Object {
		r.Mapping(n, r.ContactKeys(&owner.Contact))
	} else {
		owner.Team = r.Text(n).Get()
	}
	if owner == (catalog.Owner{}) {
		return nil
	}
	return &catalog.Fact[catalog.Owner]{Value: owner, At: n.Position()}
}

// ContactKeys returns the keys that say how to reach a team, which fill in c.
func (r Reader) ContactKeys(c *catalog.Contact) Keys {
	return Keys{"name": r.IntoString(&c.Name), "email": r.IntoString(&c.Email), "url": r.IntoString(&c.URL), "chat": r.IntoString(&c.Chat)}
}

func (r Reader) deprecation(n *document.Node) (d catalog.Deprecation) {
	r.Mapping(n, Keys{
		"since":      func(n *document.Node) { d.Since = r.Date(n) },
		"sunset":     func(n *document.Node) { d.Sunset, d.SunsetWritten = r.Date(n), HasValue(n) },
		"replacedBy": r.Into(&d.ReplacedBy),
		"note":       r.Into(&d.Note),
	})
	return d
}

// Waivers reads one waiver or a list of them. One without a reason does not count.
func (r Reader) Waivers(n *document.Node) (waivers []catalog.Waiver) {
	read := func(item *document.Node) {
		if item.Kind() > document.Null && item.Kind() != document.Object {
			r.invalid(item, "Each item of waive must be a mapping with a rule and a reason, not %s.", item.Kind())
			return
		}
		waiver, rule := catalog.Waiver{At: item.Position()}, ""
		r.Mapping(item, Keys{"rule": r.IntoString(&rule), "field": r.IntoString(&waiver.Field), "reason": r.IntoString(&waiver.Reason)})
		if waiver.Rule = catalog.Rule(strings.ToLower(rule)); rule != "" && waiver.Reason != "" {
			waivers = append(waivers, waiver)
		} else if item.Kind() == document.Object {
			r.invalid(item, "A waiver needs both a rule and a reason, so this one is not applied.")
		}
	}
	if n = r.follow(n); n.Kind() != document.Array && n != nil {
		read(n)
	}
	for item := range n.Elements() {
		read(item)
	}
	return waivers
}
