package asyncapi

import (
	"maps"
	"slices"
)

// securitySchemeSpec leaves all but the type to the description of that type.
var securitySchemeSpec = objectSpec{
	name: "a security scheme", open: true, required: []string{"type"}, byType: schemeTypes,
	keys: keySpecs{"type": textThatIs(schemeType.wanted, func(name string) bool { return schemeTypes[name] != nil })},
}

var schemeType = oneOf(slices.Sorted(maps.Keys(schemeTypes))...).value

var schemeTypes = map[string]*objectSpec{
	"userPassword": schemeSpec(nil), "X509": schemeSpec(nil), "symmetricEncryption": schemeSpec(nil), "asymmetricEncryption": schemeSpec(nil),
	"plain": schemeSpec(nil), "scramSha256": schemeSpec(nil), "scramSha512": schemeSpec(nil), "gssapi": schemeSpec(nil),
	"apiKey":        schemeSpec(keySpecs{"in": oneOf("user", "password")}, "in"),
	"httpApiKey":    schemeSpec(keySpecs{"in": oneOf("header", "query", "cookie"), "name": anyText}, "in", "name"),
	"http":          schemeSpec(keySpecs{"scheme": anyText, "bearerFormat": anyText}, "scheme"),
	"openIdConnect": schemeSpec(keySpecs{"openIdConnectUrl": absoluteURL, "scopes": anyList}, "openIdConnectUrl"),
	"oauth2": schemeSpec(keySpecs{"scopes": anyList, "flows": objectOf(&objectSpec{name: "the flows", lenient: true, keys: keySpecs{
		"implicit": flowSpec("authorizationUrl"), "password": flowSpec("tokenUrl"), "clientCredentials": flowSpec("tokenUrl"),
		"authorizationCode": flowSpec("authorizationUrl", "tokenUrl"),
	}})}, "flows"),
}

func schemeSpec(keys keySpecs, required ...string) *objectSpec {
	return &objectSpec{name: "a security scheme of this type", lenient: true, required: required, keys: keySpecs{"type": anyValue, "description": anyText}.with(keys)}
}

// flowSpec describes an OAuth flow that needs some URLs.
func flowSpec(urls ...string) keySpec {
	keys := keySpecs{
		"refreshUrl":      absoluteURL,
		"scopes":          anyValue.only2("Write availableScopes.").withCounterpart("availableScopes"),
		"availableScopes": anyValue.only3("Write scopes.").withCounterpart("scopes"),
	}
	for _, key := range urls {
		keys[key] = absoluteURL
	}
	return objectOf(&objectSpec{name: "this flow", lenient: true, keys: keys, required: append(urls, "scopes", "availableScopes")})
}
