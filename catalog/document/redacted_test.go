package document_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/document"
)

func TestCredentialsLeaveTheNodesAndTheText(t *testing.T) {
	for name, c := range map[string]struct{ file, content, want string }{
		"a host without a scheme": {"a.yaml",
			"servers:\n  main: {host: 'app:Zq7@broker'} # or amqp://ops:Zq8@spare\n",
			"servers:\n  main: {host: 'broker'} # or amqp://spare\n"},
		"a server in its own file": {"a.yaml", "url: nats://Zq7@broker\nprotocol: nats\n", "url: nats://broker\nprotocol: nats\n"},
		"a binding": {"a.yaml",
			"bindings:\n  kafka: {schemaRegistryUrl: 'https://app:Zq/7@registry', x-sasl-password: Zq8}\n",
			"bindings:\n  kafka: {schemaRegistryUrl: 'https://registry', x-sasl-password: hidden}\n"},
		"a header and a named value": {"a.yaml",
			"bindings:\n  http: {Authorization: Bearer Zq7, Proxy-Authorization: 'Bearer {token}'}\n  jms: [{name: password, value: Zq8}, {name: user, value: app}]\n",
			"bindings:\n  http: {Authorization: hidden, Proxy-Authorization: 'Bearer {token}'}\n  jms: [{name: password, value: hidden}, {name: user, value: app}]\n"},
		"variables": {"a.yaml",
			"servers:\n- url: amqp://app:{p}@{host}\n  variables: {p: {default: Zq7, enum: [Zq7, Zq8]}, host: {default: mq}}\n",
			"servers:\n- url: amqp://app:{p}@{host}\n  variables: {p: {default: hidden, enum: [hidden, hidden]}, host: {default: mq}}\n"},
		"a variable behind a reference": {"a.yaml",
			"servers:\n- url: amqp://app:{p}@mq\n  variables: {p: {$ref: '#/components/serverVariables/v'}}\ncomponents: {serverVariables: {v: {default: Zq7}}}\n", ""},
		"a document as text":            {"a.yaml", "spec:\n  definition: |\n    servers:\n      a: {url: 'app:Zq7@mq', bindings: {password: Zq8}}\n", ""},
		"a channel's parameter":         {"a.yaml", "channels:\n  a: {address: '/a?token={t}', parameters: {t: {default: Zq7}}}\n  /b?key={k}: {parameters: {k: {schema: {default: Zq8}}}}\n", ""},
		"an anchor":                     {"a.yaml", "x-values: {a: &a Zq7}\nbindings: {password: *a}\n", ""},
		"an extension":                  {"a.yaml", "securitySchemes: {a: {x-client-secret: Zq7}}\n", "securitySchemes: {a: {x-client-secret: hidden}}\n"},
		"a list of keys":                {"a.yaml", "bindings: {apiKeys: [Zq7]}\n", "bindings: {apiKeys: [hidden]}\n"},
		"escaped slashes":               {"a.json", `{"servers": {"é": {"url": "amqp:\/\/app:Zq7@mq", "token": "Zq8"}}}`, `{"servers": {"é": {"url": "amqp:\/\/mq", "token": "hidden"}}}`},
		"a key":                         {"a.yaml", "channels:\n  /feed?token=Zq7: {}\n", ""},
		"a second document":             {"a.yaml", "a: 1\n---\nb: amqp://app:Zq7@mq\n", "a: 1\n---\nb: amqp://mq\n"},
		"a manual":                      {"manual.md", "Use `amqp://app:Zq7@mq`.\r\n", "Use `amqp://mq`.\n"},
		"a code block":                  {"manual.md", "Set:\n```yaml\npassword: Zq7\n```\n", "Set:\n```yaml\npassword: hidden\n```\n"},
		"a code block in a description": {"a.yaml", "description: |\n  ```\n  password: Zq7\n  ```\n", "description: |\n  ```\n  password: hidden\n  ```\n"},
		"a code block in JSON":          {"a.json", `{"description": "~~~\npassword: Zq7\n~~~"}`, ""},
		"a space without a scheme":      {"a.yaml", "servers: {a: {host: 'app:Zq7 Zq8@mq'}}\n", ""},
		"over two lines":                {"a.yaml", "url: \"amqp://app:Zq\\\n  7@mq\"\n", "{\n  \"url\": \"amqp://mq\"\n}\n"},
		"a block scalar":                {"a.yaml", "bindings:\n  password: >-\n    Zq7\n", "{\n  \"bindings\": {\n    \"password\": \"hidden\"\n  }\n}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			file := document.Parse(c.file, []byte(c.content))
			file.RemoveCredentials()
			for ; file != nil; file = file.Next {
				if got := string(file.Root.JSON()); strings.Contains(got, "Zq") {
					t.Errorf("the nodes are %s", got)
				}
			}
			got, ok := document.Redact(c.file, []byte(c.content)).Content()
			if !ok || strings.Contains(string(got), "Zq") || c.want != "" && string(got) != c.want {
				t.Errorf("the text is %q, want %q", got, c.want)
			}
		})
	}
}

func TestSchemasAndExamplesKeepTheirOwnWords(t *testing.T) {
	const content = "\uFEFFpayload:\r\n  properties:\r\n    password: {default: none}\r\n    servers: {const: 'ssh://git@host'}\r\n" +
		"    link: {pattern: '^/a?token=[a-z]+$'}\r\nexamples:\r\n  - payload: {token: abc}\r\n"
	file := document.Parse("a.yaml", []byte(content))
	before := file.Root.JSON()
	if file.RemoveCredentials(); file.Root.JSON() != before {
		t.Errorf("the nodes have become %s", file.Root.JSON())
	}
	if got, _ := document.Redact("a.yaml", []byte(content)).Content(); string(got) != content {
		t.Errorf("the text has become %q", got)
	}
}

func TestARedactedKeyIsFoundInALargeMapping(t *testing.T) {
	content := "'https://app:Zq7@example.com/': here\n"
	for i := range 50 {
		content += fmt.Sprintf("key%d: 1\n", i)
	}
	file := document.Parse("a.yaml", []byte(content))
	file.RemoveCredentials()
	if got := file.Root.Get("https://example.com/").Str(); got != "here" {
		t.Errorf("the key leads to %q", got)
	}
}

func TestColumnsFollowTheRedaction(t *testing.T) {
	const line = `a: {é: "amqp://app:Zq7@mq/?token=Z", bad: 1}`
	redacted := document.Redact("a.yaml", []byte(line))
	quoted := []rune(redacted.Line(1))
	for from, want := range map[string]string{"é": "é: ", "bad": "bad", "Zq7": "mq/"} {
		before, _, _ := strings.Cut(line, from)
		column := len([]rune(before)) + 1
		if got := string(quoted[redacted.Column(1, column)-1:][:3]); got != want {
			t.Errorf("the column of %s leads to %q, want %q", from, got, want)
		}
	}
}

func TestABrokenFileIsQuotedButNotGivenWhole(t *testing.T) {
	redacted := document.Redact("a.yaml", []byte("host: app:Zq7@broker: [\n"))
	if _, ok := redacted.Content(); ok {
		t.Error("the file is given whole")
	}
	if got := redacted.Line(1); got != "host: broker: [" {
		t.Errorf("the line is %q", got)
	}
}
