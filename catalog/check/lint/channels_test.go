package lint

import (
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
)

func TestRulesSeeEveryChannelAndTheKey(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- eventbook.yaml --
recoveryTime: 3 days
-- pay.yaml --
asyncapi: 2.6.0
info: {title: Pay, version: 1.0.0}
channels:
  eu: {x-contract: {retention: 7 days}, subscribe: {message: {$ref: '#/components/messages/Paid'}}}
  us: {x-contract: {retention: forever}, subscribe: {message: {$ref: '#/components/messages/Paid'}}}
  ap: {x-contract: {retention: 1 day}, subscribe: {message: {$ref: '#/components/messages/Paid'}}}
components:
  messages:
    Paid:
      x-contract: {retention: {kind: state}}
      bindings: {kafka: {key: {type: object, properties: {email: {type: string}, card: {type: string, x-contract: {personalData: true}}}}}}
      payload: {properties: {payer: {type: string, x-contract: {personalData: true}}}}
`)
	got := lines(check(t, snapshot).Findings)
	for _, want := range []string{
		"kept forever, with personal data in payer", "Events are kept for 24 hours", "The kind is state",
		"The Kafka key holds email", "The Kafka key holds card",
	} {
		if count := strings.Count(got, want); count != 1 {
			t.Errorf("%q is said %d times in\n%s", want, count, got)
		}
	}
}

func TestAWaiverOnAChannelCoversThatChannel(t *testing.T) {
	const waived = "{retention: forever, waive: {rule: personal-data-forever, reason: Encrypted.}}"
	for _, c := range []struct{ first, second, standing string }{
		{waived, "{retention: forever}", "pay.yaml:5:"},
		{"{retention: forever}", waived, "pay.yaml:4:"},
	} {
		report := check(t, loadtest.Snapshot(t, `-- pay.yaml --
asyncapi: 2.6.0
info: {title: Pay, version: 1.0.0}
channels:
  eu: {x-contract: `+c.first+`, subscribe: {message: {$ref: '#/components/messages/Paid'}}}
  us: {x-contract: `+c.second+`, subscribe: {message: {$ref: '#/components/messages/Paid'}}}
components:
  messages:
    Paid: {payload: {properties: {payer: {x-contract: {personalData: true}}}}}
`))
		if found := (Filter{Rule: "personal-data-forever"}).Apply(report.Findings); len(found) != 1 || len(report.Waived) != 1 || !strings.HasPrefix(lines(found), c.standing) {
			t.Errorf("want a finding at %s, got:\n%swaived:\n%s", c.standing, lines(found), lines(report.Waived))
		}
	}
}
