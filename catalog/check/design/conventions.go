package design

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/internal/cloudevents"
	"eventbook/catalog/payload"
)

// houseRules are a catalog's conventions, compiled.
type houseRules struct {
	event, channel, field *namingRule
	headers               []string
	guideline             string
}

func newHouseRules(c catalog.Conventions) houseRules {
	return houseRules{newNamingRule(c.Event), newNamingRule(c.Channel), newNamingRule(c.Field), c.Headers, c.Guideline}
}

// namingRule has either a pattern or a case. A nil one allows every name.
type namingRule struct {
	catalog.Naming
	pattern  *regexp.Regexp
	nameCase catalog.NameCase
}

func newNamingRule(naming *catalog.Naming) *namingRule {
	if naming == nil {
		return nil
	}
	rule := &namingRule{Naming: *naming}
	for _, known := range catalog.NameCases() {
		if known.Name == naming.Case {
			rule.nameCase = known
			return rule
		}
	}
	// The reader of the configuration has refused a pattern that does not compile.
	rule.pattern, _ = naming.Regexp()
	return rule
}

// checkName reports whether a name is allowed. If not, better is the name as the case would have it, or "".
func (r *namingRule) checkName(name string) (better string, allowed bool) {
	switch {
	case r == nil:
		return "", true
	case r.pattern != nil:
		return "", r.pattern.MatchString(name)
	case hasCase(name, r.nameCase):
		return "", true
	}
	return inCase(name, r.nameCase), false
}

// addressLevel matches a parameter of an address, or the text between two of its separators.
var (
	addressLevel         = regexp.MustCompile(`\{[^}]*\}|[^./:{}]*[\pL\pN][^./:{}]*`)
	addressLevelWithDots = regexp.MustCompile(`\{[^}]*\}|[^{}.]*[\pL\pN][^{}.]*`)
)

// checkAddress is checkName for a channel. A case holds for each level of the address, and not for its parameters.
func (r *namingRule) checkAddress(address string) (better string, allowed bool) {
	if r == nil || r.pattern != nil {
		return r.checkName(address)
	}
	levels := addressLevel
	if r.nameCase.Separator == "." {
		levels = addressLevelWithDots
	}
	better = levels.ReplaceAllStringFunc(address, func(level string) string {
		// A separator may join the level to a parameter, as in orders-{region}.
		name := strings.Trim(level, r.nameCase.Separator)
		if strings.HasPrefix(level, "{") || hasCase(name, r.nameCase) {
			return level
		}
		return inCase(level, r.nameCase)
	})
	return better, better == address
}

// hasCase allows what people disagree on within a case, such as orderID beside orderId.
func hasCase(name string, c catalog.NameCase) bool {
	words := []string{name}
	if c.Separator != "" {
		words = strings.Split(name, c.Separator)
	}
	for _, word := range words {
		if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }) {
			return false
		}
	}
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case c.First == catalog.Capitalized:
		return !unicode.IsLower(first)
	case c.Rest == catalog.Capitalized:
		return !unicode.IsUpper(first)
	case c.Rest == catalog.UpperCase:
		return name == strings.ToUpper(name)
	}
	return name == strings.ToLower(name)
}

func inCase(name string, c catalog.NameCase) string {
	words := catalog.LowerWords(name)
	for i, word := range words {
		wordCase := c.Rest
		if i == 0 {
			wordCase = c.First
		}
		switch first, size := utf8.DecodeRuneInString(word); wordCase {
		case catalog.Capitalized:
			words[i] = string(unicode.ToUpper(first)) + word[size:]
		case catalog.UpperCase:
			words[i] = strings.ToUpper(word)
		case catalog.LowerCase:
		}
	}
	return strings.Join(words, c.Separator)
}

// checkConventions holds new names against the house rules. An old name cannot change
// without breaking its users, and a subscriber does not choose the names that it copies.
func (r *reviewer) checkConventions(p *Proposal) {
	if !p.isOwn() {
		return
	}
	event, rules := p.Event, r.rules
	if !event.Message.Unnamed && (p.Before == nil || p.Before.Name() != event.Name()) {
		if better, allowed := rules.event.checkName(event.Name()); !allowed {
			p.report(rules.breach(rules.event, event.Message.At, "event", event.Name(), better), nil)
		}
	}
	for _, channel := range event.Channels {
		address := channel.Route.Address
		better, allowed := rules.channel.checkAddress(address)
		if !allowed && address != "" && !channel.Foreign && !r.namesInUse().addresses[address] {
			p.report(rules.breach(rules.channel, channel.Route.At, "channel", address, better), nil)
		}
	}
	r.checkFieldNames(p)
	p.checkRequiredHeaders(rules)
}

func (r *reviewer) checkFieldNames(p *Proposal) {
	wrapped := p.Event.Message.IsWholeCloudEvent()
	for _, row := range p.newRows {
		better, allowed := r.rules.field.checkName(row.Name)
		// CloudEvents has its own rule for the names of attributes.
		isAttribute := wrapped && row.Depth == 0 && (cloudevents.Core(row.Name) || cloudevents.IsData(row.Name))
		if !allowed && !isAttribute && !p.retyped[row] && r.isNewDefinition(row) {
			p.report(r.rules.breach(r.rules.field, row.At, "field", row.Name, better), row)
		}
	}
}

func (p *Proposal) checkRequiredHeaders(rules houseRules) {
	if len(rules.headers) == 0 {
		return
	}
	declares := func(event *catalog.Event, header string) bool {
		return slices.ContainsFunc(event.Headers().Rows, func(row catalog.Row) bool { return strings.EqualFold(row.Path, header) })
	}
	// A trait or a schema that cannot be read may declare any header.
	if payload.WhyHeadersUncheckable(p.Event.Message) != nil {
		return
	}
	for _, header := range rules.headers {
		// An event that never had the header is not made to answer for that by an unrelated edit.
		if !declares(p.Event, header) && (p.Before == nil || declares(p.Before, header)) {
			finding := catalog.Warningf(lint.RuleConvention, p.Event.Message.At, "%s does not declare the header %s, which every event here must have.", p.Event.Name(), header)
			p.report(finding.WithFix("Add `%s` to the `properties` of the message's `headers`.%s", header, rules.seeGuideline()), nil)
		}
	}
}

func (h houseRules) breach(rule *namingRule, at catalog.Position, noun, name, better string) catalog.Finding {
	if rule.pattern != nil {
		return catalog.Warningf(lint.RuleConvention, at, "The %s %s does not match the pattern %s.", noun, name, rule.Pattern).
			WithFix("Give it a name that matches `conventions.%s` in `%s`.%s", noun, catalog.ConfigFile, h.seeGuideline())
	}
	finding := catalog.Warningf(lint.RuleConvention, at, "The %s %s is not in %s.", noun, name, rule.Case)
	if better == "" {
		return finding.WithFix("Give it a name of letters and digits.%s", h.seeGuideline())
	}
	return finding.WithFix("Name it `%s`.%s", better, h.seeGuideline())
}

func (h houseRules) seeGuideline() string {
	if h.guideline == "" {
		return ""
	}
	return " See " + h.guideline
}
