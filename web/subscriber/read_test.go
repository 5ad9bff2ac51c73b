package subscriber_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/web/subscriber"
	"eventbook/web/webtest"
)

func readCommand(t *testing.T, server, channel string) *subscriber.ReadCommand {
	t.Helper()
	return subscriber.ReadCommandFor(loadtest.Snapshot(t, fmt.Sprintf(`-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Mill, version: 1.0.0}
servers: {main: {%s}}
channels: {sacks: {%s, messages: {Filled: {payload: {type: object}}}}}
operations: {send: {action: send, channel: {$ref: '#/channels/sacks'}}}
`, server, channel)).Events[0])
}

func TestReadCommand(t *testing.T) {
	const perLine = "address: 'sacks%s{line}', parameters: {line: {}}"
	for _, c := range []struct{ name, server, channel, want string }{
		{"Kafka", "host: 'k:9092', protocol: kafka", "address: sacks", "kcat -C -b k:9092 -t sacks -o -10 -e -J"},
		{
			"Kafka with a sign-in", "host: 'k:9093', protocol: kafka-secure, security: [{type: scramSha512}]", "address: handler, bindings: {kafka: {topic: sacks}}",
			`kcat -C -b k:9093 -t sacks -o -10 -e -J -X security.protocol=SASL_SSL -X sasl.mechanisms=SCRAM-SHA-512 -X sasl.username="$KAFKA_USERNAME" -X sasl.password="$KAFKA_PASSWORD"`,
		},
		{"values for variables", "host: '{env}.k', protocol: kafka, variables: {env: {default: test}}", "address: 'sacks.{line}', parameters: {line: {enum: [a, b]}}", "kcat -C -b test.k -t sacks.a -o -10 -e -J"},
		{"a parameter without a value", "host: k, protocol: kafka", fmt.Sprintf(perLine, "."), "kcat -C -b k -t 'sacks.{line}' -o -10 -e -J {line}"},
		{"MQTT", "host: m, protocol: secure-mqtt", fmt.Sprintf(perLine, "/"), "mosquitto_sub -h m -p 8883 -t sacks/+ --tls-use-os-certs"},
		{"a port without a value", "host: 'm:{port}', protocol: mqtt", "address: sacks", "mosquitto_sub -h m -p '{port}' -t sacks {port}"},
		{"a blank that the command lacks", "host: m, pathname: '/{line}', protocol: mqtt", "address: sacks", "mosquitto_sub -h m -p 1883 -t sacks"},
		{"NATS", "host: 'n:4222', protocol: nats", fmt.Sprintf(perLine, "."), "nats subscribe --server nats://n:4222 'sacks.*'"},
		{"an AMQP exchange", "host: r, protocol: amqp", "address: sacks, bindings: {amqp: {exchange: {name: mill}}}", "amqp-consume --server=r --exchange=mill --routing-key=sacks cat"},
		{"Redis", "host: r, protocol: redis", "address: sacks", "redis-cli -u redis://r subscribe sacks"},
		{"WebSocket", "host: w, pathname: /v1, protocol: wss", "address: /sacks", "websocat --no-close wss://w/v1/sacks"},
		{"a queue, which reading would empty", "host: r, protocol: amqp", "address: sacks, bindings: {amqp: {is: queue}}", ""},
		{"a subject that reads as an option", "host: n, protocol: nats", "address: --creds=x", ""},
		{"a control character", "host: k, protocol: kafka", `address: "sacks\u0003touch ran"`, ""},
		{"no address", "host: k, protocol: kafka", "address: null", ""},
	} {
		var got string
		if command := readCommand(t, c.server, c.channel); command != nil {
			got = strings.Join(append([]string{command.Line}, command.Blanks...), " ")
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAnAddressReachesTheClientAsOneArgument(t *testing.T) {
	shell := webtest.Program(t, "bash")
	for _, address := range []string{`it's`, `a b; echo ran`, "$(echo ran)`echo ran`", `"\'`, `*`, `~`, `=ls`, `#x`, `!!`, `größe`} {
		command := readCommand(t, "host: k, protocol: kafka", "address: "+strconv.Quote(address))
		out, err := exec.Command(shell, "-c", `kcat() { printf '%s\n' "$@"; }; `+command.Line).Output()
		want := []string{"-C", "-b", "k", "-t", address, "-o", "-10", "-e", "-J"}
		if got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives the arguments %q (%v), want %q", command.Line, got, err, want)
		}
	}
}
