package subscriber

import (
	"cmp"
	"net"
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
)

// ReadCommand shows the messages on a channel, without taking any from another reader.
type ReadCommand struct {
	// Client is the program, and Line the whole command.
	Client, Line string
	// Server is nil if the contract names none.
	Server *catalog.Server
	// Variables are those of the environment that the reader must set.
	Variables []string
	// Blanks are the parameters that the reader must fill in, with their braces.
	Blanks []string
}

// ReadCommandFor returns the command for the first of an event's channels and servers that has one, or nil.
func ReadCommandFor(event *catalog.Event) *ReadCommand {
	for _, route := range routesOf(event) {
		for _, server := range route.Servers {
			if command := newReadCommand(route, server, server.Protocol); command != nil {
				return command
			}
		}
		if len(route.Servers) > 0 {
			continue
		}
		for _, protocol := range event.Protocols(route) {
			if command := newReadCommand(route, nil, protocol); command != nil {
				return command
			}
		}
	}
	return nil
}

// routesOf returns the event's own routes that have an address, with those that it is to leave last. If
// it has none, as when a schema file defines it, they are those that other services name.
func routesOf(event *catalog.Event) []*catalog.Route {
	var own, ending, foreign []*catalog.Route
	for _, channel := range event.Channels {
		switch {
		case cmp.Or(channel.Route.Topic, channel.Route.Address) == "":
		case channel.Foreign:
			foreign = append(foreign, channel.Route)
		case event.OwnLifecycleOn(channel) != nil:
			ending = append(ending, channel.Route)
		default:
			own = append(own, channel.Route)
		}
	}
	if own = append(own, ending...); own == nil {
		return foreign
	}
	return own
}

// commandBuilder gathers the words of a ReadCommand.
type commandBuilder struct {
	ReadCommand
	route  *catalog.Route
	secure bool
	words  []string
}

func newReadCommand(route *catalog.Route, server *catalog.Server, protocol string) *ReadCommand {
	protocol = strings.ToLower(protocol)
	b := &commandBuilder{ReadCommand: ReadCommand{Server: server}, route: route}
	b.secure = strings.Contains(protocol, "secure") || slices.Contains([]string{"mqtts", "amqps", "rediss", "wss", "pulsar+ssl"}, protocol)
	switch {
	case strings.Contains(protocol, "kafka"):
		b.kcat()
	case strings.Contains(protocol, "mqtt"):
		b.mosquitto()
	case protocol == "nats":
		b.nats()
	case protocol == "amqp" || protocol == "amqps":
		b.amqp()
	case protocol == "redis" || protocol == "rediss":
		b.redis()
	case protocol == "ws" || protocol == "wss":
		b.websocat()
	}
	line := strings.Join(b.words, " ")
	// No quoting keeps a terminal from acting on a control character that is pasted into it.
	if line == "" || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return nil
	}
	b.Client, b.Line = b.words[0], line
	// Most clients have no use for a server's path, and so none for the blanks in it.
	b.Blanks = slices.DeleteFunc(b.Blanks, func(blank string) bool { return !strings.Contains(line, blank) })
	return &b.ReadCommand
}

func (b *commandBuilder) add(texts ...string) {
	for _, text := range texts {
		b.words = append(b.words, shellWord(text))
	}
}

// addVariable adds an option whose value is a fixed prefix and a variable of the environment.
func (b *commandBuilder) addVariable(option, prefix, name string) {
	b.words = append(b.words, option, prefix+`"$`+name+`"`)
	b.Variables = append(b.Variables, name)
}

// fill puts a value for each parameter into an address or a host. One that is a whole
// level between separators becomes the wildcard, if the protocol has one.
func (b *commandBuilder) fill(text string, parameters []catalog.Parameter, separator, wildcard string) string {
	levels := []string{text}
	if wildcard != "" {
		levels = strings.Split(text, separator)
	}
	for i, level := range levels {
		levels[i] = addressParameter.ReplaceAllStringFunc(level, func(blank string) string {
			if wildcard != "" && blank == level {
				return wildcard
			}
			for _, p := range parameters {
				if value := cmp.Or(slices.Concat([]string{p.Default}, p.Values, p.Examples)...); "{"+p.Name+"}" == blank && value != "" {
					return value
				}
			}
			b.Blanks = append(b.Blanks, blank)
			return blank
		})
	}
	return strings.Join(levels, separator)
}

func (b *commandBuilder) address(separator, wildcard string) string {
	return b.fill(cmp.Or(b.route.Topic, b.route.Address), b.route.Parameters, separator, wildcard)
}

// host returns the server's host and port, and apart from them its path.
func (b *commandBuilder) host() (host, path string) {
	if b.Server == nil || b.Server.Host == "" {
		b.Blanks = append(b.Blanks, "{host}")
		return "{host}", ""
	}
	host = b.fill(b.Server.Host, b.Server.Variables, "", "")
	if _, rest, hasScheme := strings.Cut(host, "://"); hasScheme {
		host = rest
	}
	if slash := strings.IndexByte(host, '/'); slash >= 0 {
		return host[:slash], host[slash:]
	}
	return host, ""
}

func (b *commandBuilder) scheme(plain, secure string) string {
	if b.secure {
		return secure + "://"
	}
	return plain + "://"
}

// security returns the first of some types of security that the server offers, or "".
func (b *commandBuilder) security(types ...string) string {
	if b.Server == nil {
		return ""
	}
	for _, scheme := range b.Server.Security {
		if slices.Contains(types, scheme.Type) {
			return scheme.Type
		}
	}
	return ""
}

// kcat reads the last records of each partition. It joins no group, and so commits no offset.
func (b *commandBuilder) kcat() {
	host, _ := b.host()
	topic := b.fill(cmp.Or(catalog.BindingValue(b.route.Bindings, "kafka", "topic"), b.route.Topic, b.route.Address), b.route.Parameters, "", "")
	b.add("kcat", "-C", "-b", host, "-t", topic, "-o", "-10", "-e", "-J")
	mechanisms := map[string]string{"plain": "PLAIN", "userPassword": "PLAIN", "scramSha256": "SCRAM-SHA-256", "scramSha512": "SCRAM-SHA-512", "gssapi": "GSSAPI"}
	switch kind := b.security("plain", "userPassword", "scramSha256", "scramSha512", "gssapi", "X509"); {
	case kind == "X509":
		b.add("-X", "security.protocol=SSL")
		b.addVariable("-X", "ssl.certificate.location=", "KAFKA_CERTIFICATE_FILE")
		b.addVariable("-X", "ssl.key.location=", "KAFKA_KEY_FILE")
	case kind != "":
		protocol := "SASL_PLAINTEXT"
		if b.secure {
			protocol = "SASL_SSL"
		}
		b.add("-X", "security.protocol="+protocol, "-X", "sasl.mechanisms="+mechanisms[kind])
		if kind != "gssapi" {
			b.addVariable("-X", "sasl.username=", "KAFKA_USERNAME")
			b.addVariable("-X", "sasl.password=", "KAFKA_PASSWORD")
		}
	case b.secure:
		b.add("-X", "security.protocol=SSL")
	}
}

func (b *commandBuilder) mosquitto() {
	host, _ := b.host()
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		name, port = strings.Trim(host, "[]"), "1883"
		if b.secure {
			port = "8883"
		}
	}
	b.add("mosquitto_sub", "-h", name, "-p", port, "-t", b.address("/", "+"))
	if b.secure {
		b.add("--tls-use-os-certs")
	}
	switch b.security("userPassword", "plain", "X509") {
	case "userPassword", "plain":
		b.addVariable("-u", "", "MQTT_USERNAME")
		b.addVariable("-P", "", "MQTT_PASSWORD")
	case "X509":
		b.addVariable("--cert", "", "MQTT_CERTIFICATE_FILE")
		b.addVariable("--key", "", "MQTT_KEY_FILE")
	}
}

func (b *commandBuilder) nats() {
	host, _ := b.host()
	subject := b.address(".", "*")
	// The client reads a word that starts with @ as the name of a file of arguments.
	if strings.HasPrefix(subject, "-") || strings.HasPrefix(subject, "@") {
		return
	}
	b.add("nats", "subscribe", "--server", "nats://"+host, subject)
	if b.security("userPassword", "plain") != "" {
		b.addVariable("--user", "", "NATS_USER")
		b.addVariable("--password", "", "NATS_PASSWORD")
	}
}

// amqp binds a queue of its own to the exchange. To read an existing queue would take its messages away.
func (b *commandBuilder) amqp() {
	exchange := catalog.BindingValue(b.route.Bindings, "amqp", "exchange.name")
	if exchange == "" || catalog.BindingValue(b.route.Bindings, "amqp", "is") == "queue" {
		return
	}
	var wildcard string
	if catalog.BindingValue(b.route.Bindings, "amqp", "exchange.type") == "topic" {
		wildcard = "*"
	}
	host, path := b.host()
	b.add("amqp-consume", "--server="+host)
	if vhost := cmp.Or(catalog.BindingValue(b.route.Bindings, "amqp", "exchange.vhost"), strings.TrimPrefix(path, "/")); vhost != "" {
		b.add("--vhost=" + vhost)
	}
	if b.secure {
		b.add("--ssl")
	}
	if b.security("userPassword", "plain") != "" {
		b.addVariable("--username", "", "AMQP_USERNAME")
		b.addVariable("--password", "", "AMQP_PASSWORD")
	}
	b.add("--exchange="+exchange, "--routing-key="+b.address(".", wildcard), "cat")
}

func (b *commandBuilder) redis() {
	host, _ := b.host()
	b.add("redis-cli", "-u", b.scheme("redis", "rediss")+host, "subscribe", b.address("", ""))
}

func (b *commandBuilder) websocat() {
	host, path := b.host()
	b.add("websocat", "--no-close", b.scheme("ws", "wss")+host+strings.TrimSuffix(path, "/")+"/"+strings.TrimPrefix(b.address("", ""), "/"))
}
