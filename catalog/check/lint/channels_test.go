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
