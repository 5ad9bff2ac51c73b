package redact_test

import (
	"testing"

	"eventbook/catalog/support/redact"
)

func TestIsSecretName(t *testing.T) {
	for name, want := range map[string]bool{
		"saslPassword": true, "API_KEY": true, "secret-keys": true, "token": true, "refresh.token": true, "X-Amz-Signature": true, "credentials": true,
		"key": false, "routingKeys": false, "nextPageToken": false, "tokens": false, "passwordHint": false, "signature": false, "": false,
	} {
		if got := redact.IsSecretName(name); got != want {
			t.Errorf("IsSecretName(%q) is %t", name, got)
		}
	}
}
