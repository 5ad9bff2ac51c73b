package asyncapi

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// security reads a list of schemes in AsyncAPI 3, or of their names in AsyncAPI 2.
func (r *reader) security(list *document.Node) (schemes []catalog.Security) {
	for item := range r.follow(list).Elements() {
		requirement := r.follow(item)
		if requirement.Get("type").Kind() == document.String {
			name := cmp.Or(requirement.Key, requirement.Get("type").Text)
			r.check(item, &securitySchemeSpec)
			schemes = append(schemes, r.scheme(name, requirement, requirement.Get("scopes")))
			if r.version < firstOf3 {
				r.errorf(item, "In AsyncAPI 2, security lists the names of schemes, each with its scopes, and not the schemes themselves.")
			}
			continue
		}
		for scopes := range requirement.Members() {
			scheme := r.get(r.get(r.root, "components"), "securitySchemes").Get(scopes.Key)
			switch {
			case r.version >= firstOf3:
				r.errorf(scopes, "In AsyncAPI 3, security lists schemes or references to them, and not their names.")
			case scheme == nil:
				r.errorf(scopes, "There is no security scheme named %q under components.securitySchemes.", scopes.Key)
			}
			schemes = append(schemes, r.scheme(scopes.Key, r.follow(scheme), scopes))
		}
	}
	return schemes
}

func (r *reader) scheme(name string, n, scopes *document.Node) catalog.Security {
	settings := slices.DeleteFunc(r.flatten(n).settings, func(s catalog.Setting) bool {
		return s.Key == "type" || s.Key == "description" || s.Key == "scopes"
	})
	return catalog.Security{
		Name: name, Type: r.text(n.Get("type")), Description: r.text(n.Get("description")),
		Scopes: r.follow(scopes).Strings(), Settings: settings,
	}
}
