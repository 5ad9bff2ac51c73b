package auth

import (
	"fmt"
	"strings"
)

// Refusal means that the provider knows a person, and no rule admits them.
type Refusal struct {
	Name string
	// Causes has a sentence for each kind of rule, for the person to pass on to whoever runs the portal.
	Causes []string
	// UserInfoErr, unless nil, is why the provider could not be asked for more
	// than the ID token says. The person may then be admitted at another try.
	UserInfoErr error
}

func (r *Refusal) Error() string {
	text := r.Name + " is not admitted. " + strings.Join(r.Causes, " ")
	if r.UserInfoErr != nil {
		text += " The UserInfo endpoint failed: " + r.UserInfoErr.Error()
	}
	return text
}

// refusalCauses says why no rule admits a person. It names nothing of the rules but their kind.
func (c *OIDCConfig) refusalCauses(person claims) []string {
	var causes []string
	if len(c.Groups) > 0 {
		causes = append(causes, c.groupCause(person))
	}
	if len(c.Domains) > 0 {
		_, cause := c.admittedDomain(person)
		causes = append(causes, cause)
	}
	return causes
}

func (c *OIDCConfig) groupCause(person claims) string {
	switch {
	case person.find("_claim_names."+c.GroupsClaim) != nil || person.isTrue("hasgroups"):
		return "The account is in too many groups, so the provider left them out. " +
			"In Entra ID, send only the groups that are assigned to the application, or use app roles."
	case person.find(c.GroupsClaim) == nil:
		return fmt.Sprintf("The provider sent no %q claim: either the account is in no group, or the provider is not set up to send them.", c.GroupsClaim)
	}
	return "The account is in none of the allowed groups."
}
