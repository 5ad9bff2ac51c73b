package asyncapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

const kafkaBinding = "Kafka binding"

// statusWords holds the states of SAP's event catalogs and Solace's Event Portal.
var statusWords = map[string]catalog.Status{
	"draft": catalog.Draft, "beta": catalog.Draft,
	"active": catalog.Active, "released": catalog.Active,
	"deprecated": catalog.Deprecated,
	"retired":    catalog.Retired, "decommissioned": catalog.Retired,
}

// lifecycle reads what other tools' extensions say of a version, a status and
// a deprecation. Each fact names the key that it comes from.
func (r *reader) lifecycle(all traitLayers) (c catalog.Contract) {
	get := func(key string) *document.Node { return r.follow(r.mergedValue(all, key)) }
	text := func(key string) *catalog.Text { return get(key).Fact(key) }
	const sapKey, dateKey = "x-sap-stateInfo", "x-eventcatalog-deprecated-date"
	sap := get(sapKey)
	c.Version = cmp.Or(text("x-eventcatalog-message-version"), text("x-sap-event-version"), text("x-ep-event-version"))
	c.Status = cmp.Or(statusIf(get("deprecated"), catalog.Deprecated), statusIf(get("x-eventcatalog-draft"), catalog.Draft),
		status(sap.Get("state").Fact(sapKey)), status(text("x-ep-event-state-name")))
	c.Deprecation.Since = cmp.Or(r.date(get(dateKey), dateKey), r.date(sap.Get("deprecationDate"), sapKey))
	sunset := sap.Get("decommissionedDate")
	c.Deprecation.Sunset, c.Deprecation.SunsetWritten = r.date(sunset, sapKey), contract.HasValue(sunset)
	// A note alone would announce a deprecation that the file does not state.
	if c.Deprecation.Stated() || c.Status.Get() == catalog.Deprecated {
		c.Deprecation.Note = cmp.Or(text("x-eventcatalog-deprecated-message"), sap.Get("link").Fact(sapKey))
	}
	return c
}

// statusIf returns a status where its flag is set.
func statusIf(flag *document.Node, status catalog.Status) *catalog.Fact[catalog.Status] {
	if !flag.True() {
		return nil
	}
	return &catalog.Fact[catalog.Status]{Value: status, At: flag.Position(), From: flag.Key}
}

func status(word *catalog.Text) *catalog.Fact[catalog.Status] {
	value, known := statusWords[strings.ToLower(word.Get())]
	if !known {
		return nil
	}
	return &catalog.Fact[catalog.Status]{Value: value, At: word.At, From: word.From}
}

func (r *reader) date(n *document.Node, from string) *catalog.Fact[catalog.Date] {
	date := r.contracts().Date(n)
	if date != nil {
		date.From = from
	}
	return date
}

func (r *reader) kind(n *document.Node) catalog.MessageKind {
	word := r.contracts().Choice(n, string(catalog.KindEvent), string(catalog.KindCommand), string(catalog.KindQuery))
	return cmp.Or(catalog.MessageKind(word.Get()), catalog.KindEvent)
}

func (r *reader) role(all traitLayers) catalog.Role {
	return catalog.Role(r.contracts().Choice(r.mergedValue(all, "x-eventcatalog-role"), string(catalog.Provider), string(catalog.Client)).Get())
}

// kafkaRetention reads a topicConfiguration, in which -1 stands for no limit.
func (r *reader) kafkaRetention(configuration *document.Node) (retention catalog.Retention) {
	if n := r.get(configuration, "retention.ms"); n != nil {
		switch ms, err := strconv.ParseFloat(r.text(n), 64); {
		case err != nil || !(ms >= -1):
			r.warningf(n, "retention.ms must be a number of milliseconds, or -1 for no limit.")
		case ms < 0 || ms >= float64(catalog.Forever/time.Millisecond):
			retention.Period = &catalog.Fact[time.Duration]{Value: catalog.Forever, At: n.Position(), From: kafkaBinding}
		default:
			retention.Period = &catalog.Fact[time.Duration]{Value: time.Duration(ms) * time.Millisecond, At: n.Position(), From: kafkaBinding}
		}
	}
	n := r.get(configuration, "cleanup.policy")
	stated := catalog.Words(strings.ToLower(strings.Join(n.Strings(), ",")))
	policies := slices.DeleteFunc([]string{"compact", "delete"}, func(policy string) bool { return !slices.Contains(stated, policy) })
	if len(policies) > 0 {
		retention.Cleanup = &catalog.Text{Value: strings.Join(policies, ","), At: n.Position(), From: kafkaBinding}
	}
	return retention
}

// kafkaGroup reads a groupId that allows one value.
func (r *reader) kafkaGroup(n *document.Node) *catalog.Text {
	if values := r.get(n, "enum"); values.Kind() == document.Array && len(values.Items) == 1 {
		return values.Items[0].Fact(kafkaBinding)
	}
	return cmp.Or(n.Get("const"), n).Fact(kafkaBinding)
}
