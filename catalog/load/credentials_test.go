package load_test

import (
	"slices"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestABindingTakesNoSecretFromAnotherFile(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- api.yaml --
asyncapi: 2.6.0
info: {title: Port, version: '1'}
channels:
  docked:
    subscribe: {message: {name: Docked}}
    bindings:
      kafka:
        client: {$ref: 'app.yaml#/client'}
        apiKey: {$ref: 'app.yaml#/plain'}
        secret: {$ref: 'app.yaml#/fixed'}
        token: {type: string}
-- app.yaml --
client: {user: port, password: Zq7, options: [{name: sasl.password, value: Zq8}]}
plain: Zq9
fixed: {const: Zq10}
`)
	want := []catalog.Setting{
		{Key: "client.user", Value: "port"}, {Key: "client.password", Value: "hidden"},
		{Key: "client.options.0.name", Value: "sasl.password"}, {Key: "client.options.0.value", Value: "hidden"},
		{Key: "apiKey", Value: "hidden"}, {Key: "secret", Value: "hidden"}, {Key: "token", Value: "string"},
	}
	if got := snapshot.Events[0].Channels[0].Route.Bindings[0].Settings; !slices.Equal(got, want) {
		t.Errorf("the settings are %v, want %v", got, want)
	}
}

func TestRecognisingAFileKeepsNoCredential(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- events/Docked/index.mdx --
---
id: Docked
version: 1.0.0
summary: Read amqp://app:Zq7@mq.
---
`)
	if got := snapshot.Events[0].Message.Summary; got != "Read amqp://mq." {
		t.Errorf("the summary is %q", got)
	}
}

func TestAServerTakesNoSecretVariableFromAnotherFile(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- api.yaml --
asyncapi: 2.6.0
info: {title: Port, version: '1'}
servers: {live: {url: 'app:{p}@mq', protocol: amqp, variables: {p: {$ref: 'app.yaml#/login'}}}}
channels: {docked: {subscribe: {message: {name: Docked}}}}
-- app.yaml --
login: {default: Zq7}
`)
	if got := snapshot.Events[0].Channels[0].Route.Servers[0].Variables[0].Default; got != "hidden" {
		t.Errorf("the default is %q", got)
	}
}

func TestAServedLibraryLosesWhatAServerUsesAsAPassword(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- api.yaml --
asyncapi: 2.6.0
info: {title: Port, version: '1'}
servers: {live: {url: 'app:{p}@mq', protocol: amqp, variables: {p: {$ref: 'shared.yaml#/components/serverVariables/login'}}}}
channels: {docked: {subscribe: {message: {name: Docked}}}}
-- shared.yaml --
components: {serverVariables: {login: {default: Zq7}, region: {default: eu}}}
`)
	const want = "components: {serverVariables: {login: {default: hidden}, region: {default: eu}}}\n"
	if got, err := snapshot.Files.Read("shared.yaml"); string(got) != want {
		t.Errorf("the file is %q, with the error %v", got, err)
	}
}
