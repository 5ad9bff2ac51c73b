package auth

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestClaimsAsProvidersWriteThem(t *testing.T) {
	byGroup := func(claim string, groups ...string) OIDCConfig { return OIDCConfig{GroupsClaim: claim, Groups: groups} }
	byDomain := OIDCConfig{Domains: []string{"@kiosk.example.com"}}
	google := OIDCConfig{Issuer: "https://accounts.google.com", Domains: []string{"example.com", "example.org", "gmail.com"}}
	entra := OIDCConfig{Issuer: "https://login.microsoftonline.com/0000/v2.0", Domains: []string{"example.com"}}
	for name, c := range map[string]struct {
		config OIDCConfig
		claims string
		grant  grant
		cause  string
	}{
		"one group as a string": {byGroup("roles", "readers"), `{"roles": "readers"}`, "group readers", ""},
		"another claim":         {byGroup("roles", "readers"), `{"groups": ["readers"]}`, "", `no "roles" claim`},
		"a claim of no use":     {byGroup("roles", "readers"), `{"roles": {"a": 1}}`, "", "none of the allowed groups"},
		"a claim named by URL":  {byGroup("https://example.com/g", "readers"), `{"https://example.com/g": ["readers"]}`, "group readers", ""},

		"verified as a string":   {byDomain, `{"email": "a@kiosk.example.com", "email_verified": "true"}`, "domain kiosk.example.com", ""},
		"unverified as a string": {byDomain, `{"email": "a@kiosk.example.com", "email_verified": "false"}`, "", "has not verified"},
		"a look-alike domain":    {byDomain, `{"email": "a@\u212aiosk.example.com", "email_verified": true}`, "", "not in an allowed domain"},
		"an address without @":   {byDomain, `{"email": "kiosk.example.com", "email_verified": true}`, "", "no e-mail address"},

		"Google Workspace":          {google, `{"email": "a@example.com", "email_verified": true, "hd": "example.com"}`, "domain example.com", ""},
		"Google, a second domain":   {google, `{"email": "a@example.org", "email_verified": true, "hd": "example.com"}`, "domain example.org", ""},
		"Google, a private account": {google, `{"email": "a@example.com", "email_verified": true}`, "", "private Google account"},
		"Google, another Workspace": {google, `{"email": "a@example.com", "email_verified": true, "hd": "example.net"}`, "", "example.net"},
		"Gmail":                     {google, `{"email": "a@gmail.com", "email_verified": true}`, "domain gmail.com", ""},

		"Entra ID, verified":     {entra, `{"email": "a@example.com", "xms_edov": true}`, "domain example.com", ""},
		"Entra ID, not verified": {entra, `{"email": "a@example.com", "xms_edov": false}`, "", "has not verified"},
		"Entra ID, as it comes":  {entra, `{"email": "a@example.com", "preferred_username": "a@example.com"}`, "", "xms_edov"},
		"Entra ID, 201 groups":   {byGroup("groups", "1f0c"), `{"_claim_names": {"groups": "src1"}}`, "", "too many groups"},

		"Keycloak, a top group":    {byGroup("groups", "engineering"), `{"groups": ["/engineering"]}`, "group engineering", ""},
		"Keycloak, a whole path":   {byGroup("groups", "/it/ops"), `{"groups": ["/it/ops"]}`, "group /it/ops", ""},
		"Keycloak, a namesake":     {byGroup("groups", "engineering"), `{"groups": ["/guests/engineering"]}`, "", "none of the allowed groups"},
		"Keycloak, a realm's role": {byGroup("realm_access.roles", "reader"), `{"realm_access": {"roles": ["reader"]}}`, "group reader", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var person claims
			if err := json.Unmarshal([]byte(c.claims), &person); err != nil {
				t.Fatal(err)
			}
			if got := c.config.admit(person); got != c.grant {
				t.Errorf("the grant is %q, want %q", got, c.grant)
			}
			if got := strings.Join(c.config.refusalCauses(person), " "); !strings.Contains(got, c.cause) {
				t.Errorf("the cause is %q, want %q in it", got, c.cause)
			}
		})
	}
}

func TestPromptForAnotherAccount(t *testing.T) {
	for issuer, want := range map[string]string{
		"https://accounts.google.com": "select_account", "https://login.microsoftonline.com/0000/v2.0": "select_account",
		"https://login.example.com/realms/staff": "login",
	} {
		if got := (&OIDCConfig{Issuer: issuer}).accountPrompt(nil); got != want {
			t.Errorf("%s gets prompt=%s, want %s", issuer, got, want)
		}
	}
}
