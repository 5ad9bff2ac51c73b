package asyncapi

import (
	"cmp"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

var placeholder = regexp.MustCompile(`\{([^{}]+)\}`)

// parameters reads a channel's parameters or a server's variables. In AsyncAPI
// 2 a parameter keeps its values in a schema.
func (r *reader) parameters(n *document.Node) (parameters []catalog.Parameter) {
	for slot := range r.follow(n).Members() {
		parameter := r.follow(slot)
		r.checkParameterSchema(r.secrets.Hide(parameter.Get("schema")))
		values := cmp.Or(r.get(parameter, "schema"), parameter)
		parameters = append(parameters, catalog.Parameter{
			Name:        slot.Key,
			Description: r.text(cmp.Or(parameter.Get("description"), values.Get("description"))),
			Default:     r.text(values.Get("default")),
			Location:    r.text(parameter.Get("location")),
			Values:      r.secrets.Hide(r.follow(cmp.Or(values.Get("enum"), values.Get("const")))).Strings(),
			Examples:    r.secrets.Hide(r.get(values, "examples")).Strings(),
		})
	}
	return parameters
}

// checkParameterSchema warns of the faults in the schema of an AsyncAPI 2 parameter. Nothing is validated by it.
func (r *reader) checkParameterSchema(n *document.Node) {
	if n == nil || r.version >= firstOf3 {
		return
	}
	if read := r.schemas.Read(n, ""); read != nil {
		for _, finding := range read.Findings() {
			if finding.Rule == catalog.RuleSchema {
				finding.Severity = catalog.Warning
				r.findings.Add(finding)
			}
		}
	}
}

// checkPlaceholders compares the names in braces with those that are described.
func (r *reader) checkPlaceholders(at *document.Node, address string, described *document.Node, key string) {
	if !strings.Contains(address, "{") && (described == nil || address == "") {
		return
	}
	held := map[string]bool{}
	for _, match := range placeholder.FindAllStringSubmatchIndex(address, -1) {
		name := address[match[2]:match[3]]
		// ${name} belongs to the application's own configuration.
		if held[name] = true; described.Get(name) == nil && !strings.HasSuffix(address[:match[0]], "$") {
			r.warningf(at, "The address holds {%s}, which is not listed under %s.", name, key)
			return
		}
	}
	for member := range described.Members() {
		if !held[member.Key] {
			r.warningf(member, "The address holds no {%s}, although that is listed under %s.", member.Key, key)
		}
	}
}
