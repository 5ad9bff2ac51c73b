package change_test

import (
	"slices"
	"testing"
)

func TestMentionsComeFromTheBase(t *testing.T) {
	const teams = `-- eventbook.yaml --
teams:
  billing: {email: Billing@example.com, mention: acme/billing}
  routes: {email: Routes@example.com, mention: [acme/routes, kim]}
  audit: {email: Audit@example.com, mention: acme/audit}
`
	before := teams + depot + subscriber("Billing", "uses: [id]", shared) + subscriber("Routes", "uses: [weight]", shared)
	breaksRoutes := []string{"weight: {type: integer}", "weight: {type: string}"}
	for name, c := range map[string]struct{ edits, want []string }{
		"nobody is hit":       {[]string{"#message", "summary: A scan."}, nil},
		"one team is hit":     {breaksRoutes, []string{"@acme/routes", "@kim"}},
		"the handle changes":  {append([]string{"[acme/routes, kim]", "everyone"}, breaksRoutes...), []string{"@acme/routes", "@kim"}},
		"the owner changes":   {append([]string{"name: Routes team, email: Routes@", "name: Audit, email: Audit@"}, breaksRoutes...), []string{"@acme/routes", "@kim"}},
		"the broken go first": {append([]string{"id: {type: string}", "id: {type: string, deprecated: true}"}, breaksRoutes...), []string{"@acme/routes", "@kim", "@acme/billing"}},
	} {
		if got := compare(t, before, edited(t, before, c.edits...)).Mentions; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
