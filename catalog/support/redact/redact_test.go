package redact_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/support/redact"
)

func TestCredentialsAreRemovedInBothModes(t *testing.T) {
	for text, want := range map[string]string{
		"amqp://app:k7Qz@mq.example.com/vhost": "amqp://mq.example.com/vhost",
		"amqp://app:k7/Qz@mq:5672":             "amqp://mq:5672",
		"amqp://app:12/Qz@mq":                  "amqp://mq",
		"amqp://app:k7@Q,z{1@mq":               "amqp://mq",
		"amqps://app:$a@b%2F@mq/yard":          "amqps://mq/yard",
		":k7Qz@mq:5672":                        "mq:5672",
		"[![a](https://example.com/a.svg?token=k7Qz)](https://example.com/)": "[![a](https://example.com/a.svg?token=hidden)](https://example.com/)",
		"redis://:k7Qz@cache:6379":                                      "redis://cache:6379",
		"smtp://ops@example.com:k7Qz@mail.example.com":                  "smtp://mail.example.com",
		"nats://a:k7Qz@one:4222,nats://b:m3Xy@two:4222":                 "nats://one:4222,nats://two:4222",
		"a:k7Qz@one:9092,plain:9092,b:m3Xy@two:9092":                    "one:9092,plain:9092,two:9092",
		"['amqp://a:k7Qz@one','amqp://b:m3Xy@two']":                     "['amqp://one','amqp://two']",
		"https://0123456789abcdef01234567@git.example.com/a":            "https://git.example.com/a",
		`"amqp:\/\/app:k7\/Qz@mq\/vhost"`:                               `"amqp:\/\/mq\/vhost"`,
		`amqp:\u002F\u002Fapp:k7Qz\u0040mq`:                             `amqp:\u002F\u002Fmq`,
		"/go?to=amqp%3A%2F%2Fapp%3Ak7Qz%40mq":                           "/go?to=amqp%3A%2F%2Fmq",
		"wss://feed.example.com/?token=k7Qz&v=2":                        "wss://feed.example.com/?token=hidden&v=2",
		`wss://feed.example.com/?v=2\u0026access_token\u003dk7Qz`:       `wss://feed.example.com/?v=2\u0026access_token\u003dhidden`,
		"See [the feed](https://example.com/?apiKey=k7%26Qz).":          "See [the feed](https://example.com/?apiKey=hidden).",
		"https://a.example.com/?sig=k7Qz,https://b.example.com/":        "https://a.example.com/?sig=hidden,https://b.example.com/",
		"Endpoint=sb://b/;SharedAccessKeyName=r;SharedAccessKey=k7+/=":  "Endpoint=sb://b/;SharedAccessKeyName=r;SharedAccessKey=hidden",
		"sasl.password = k7Qz":                                          "sasl.password = hidden",
		`curl -H "Authorization: Bearer k7.Qz" x`:                       `curl -H "Authorization: Bearer hidden" x`,
		"curl -s -u app:k7Qz https://example.com":                       "curl -s -u app:hidden https://example.com",
		"https://hooks.example.com/services/T01/B02/k7Qz":               "https://hooks.example.com/services/T01/B02/hidden",
		"cache:6380,password=k7Qz,ssl=true":                             "cache:6380,password=hidden,ssl=true",
		`PlainLoginModule required username="app" password="k7 Qz";`:    `PlainLoginModule required username="app" password="hidden";`,
		"amqp://app:k7 Qz@mq.example.com":                               "amqp://mq.example.com",
		"Use `amqp://app:correct horse k7@mq`, or ask ops@example.com.": "Use `amqp://mq`, or ask ops@example.com.",
		`amqp://app:k7"Qz@mq`:                                           "amqp://mq",
		`{"url": "amqp://app:k7\"Qz@mq", "by": "ops@example.com"}`:      `{"url": "amqp://mq", "by": "ops@example.com"}`,
		"amqp://app:k7://Qz@mq,amqp://app:m3 Xy@two":                    "amqp://mq,amqp://two",
		"amqp://app:k@7 Qz@mq:5672":                                     "amqp://mq:5672",
		"own://app:k7 Qz@mq:5672":                                       "own://mq:5672",
		"Server=db;Password={k7Qz};Encrypt=yes":                         "Server=db;Password=hidden;Encrypt=yes",
		"Driver={SQL Server};Pwd={k7;Q}}z}":                             "Driver={SQL Server};Pwd=hidden",
		"Server=db;Password=k7 Qz;User Id=app":                          "Server=db;Password=hidden;User Id=app",
		"```yaml\nsasl:\n  password: plain # old\n  user: app\n```":     "```yaml\nsasl:\n  password: hidden # old\n  user: app\n```",
		"~~~json\n{\"apiKey\":\"k7Qz\", \"password\": \"k7 Qz\"}\n~~~":  "~~~json\n{\"apiKey\":\"hidden\", \"password\": \"hidden\"}\n~~~",
		"1. Set:\n   ```\n   - {user: app, password: k7Qz}\n   ```":     "1. Set:\n   ```\n   - {user: app, password: hidden}\n   ```",
		"```js\nconnect({ password: 'k7Qz' })\n```":                     "```js\nconnect({ password: 'hidden' })\n```",
		"Set:\n\n    user: app\n    DB_PASSWORD: k7Qz\n":                "Set:\n\n    user: app\n    DB_PASSWORD: hidden\n",
		`"required password=\"k7Qz\";"`:                                 `"required password=\"hidden\";"`,
	} {
		for _, mode := range []redact.Mode{redact.Prose, redact.Strict} {
			if got := redact.Text(text, mode); got != want {
				t.Errorf("in mode %d, %s becomes %s, want %s", mode, text, got, want)
			}
		}
	}
}

func TestTextWithoutCredentialsIsKept(t *testing.T) {
	for _, text := range []string{
		"mailto:depot@example.com", "depot@example.com", "git@example.com:depot/contracts.git", "billing:invoice-sent@1.0.0",
		"wss://stream.example.com:9443/ws/ticker@1s", "https://example.com/@scope/name", "https://example.com/a:b@c",
		"amqp://{user}:{password}@{host}", "amqp://app:${MQ_PASSWORD}@mq", "wss://example.com/?token={token}", "/?token=<token>",
		"mq.example.com:443/streams/tide@height", "app:{secret}@mq.example.com",
		"Authorization: Bearer TOKEN", "curl -u app:$PASSWORD x", "/services/T01/B02/XXXX", "token == other",
		"amqp://mq:5672 is run by ops@example.com", "kafka://host:port, says ops@example.com", "See https://example.com: ops@example.com runs it",
		`{"url":"amqp://mq:main","by":"ops@example.com"}`, `"amqp://app:" + password + "@mq"`, "amqp://app:<your password>@mq", "amqp://app:{{ password }}@mq",
		"Server=db;Password={password};", "Server=db;Pwd={your_password_here}", "Server=db;Password={0};", "Server=db;Password=${DB};", "Server=db;Pwd={{ .pw }};",
		"Password: ask the depot.\n\n```\na: b\n```\npassword: never in the payload\n",
		"```yaml\npassword:\n  type: string\nold: {password: {type: string}}\npassword: string\npassword: ${PW}\npassword: <yours>\npassword: '***'\npassword: changeme\n```",
		"```yaml\npassword: The user's password\npassword: !vault x\nexistingSecret: kafka-login\nshowPassword: true\n# Ask for the password: ops has it\n```",
		"```ts\ninterface A { password: string }\nconnect({ password: dbPassword2, apiKey: process.env.KEY })\n```",
		"```json\n{\"cardToken\": \"tok_42\", \"token\": \"abc1\", \"password\": \"string\", \"credentials\": \"include\"}\n```",
		"abfss://events@lake.example.com/", `^https?://[^:]+:[^@]+@.+$`, "?pageToken=k7Qz&routingKey=parcel&partitionKey=id",
		`{"url": "/?token=", "a": "b"}`, `{"a": "password=", "b": "c"}`, "100% = all", `C:\users\a`,
	} {
		if got := redact.Text(text, redact.Strict); got != text {
			t.Errorf("%s becomes %s", text, got)
		}
	}
}

func TestOnlyProseKeepsSamples(t *testing.T) {
	for _, text := range []string{
		"amqp://guest:guest@localhost", "postgres://user:password@db", "/?token=YOUR_TOKEN", "/?key=name",
		"ssh://git@example.com/a", "orders:created@eu", "docker://alpine:latest by ops@example.com", "const token = await next()", `connect(password=os.environ["PW"])`,
	} {
		if got := redact.Text(text, redact.Prose); got != text {
			t.Errorf("as prose, %s becomes %s", text, got)
		}
		if got := redact.Text(text, redact.Strict); got == text {
			t.Errorf("strict mode keeps %s", text)
		}
	}
}

func TestAnyPasswordIsRemovedFromAnyList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var urls []string
		for range rapid.IntRange(1, 3).Draw(t, "count") {
			password := "Zq" + rapid.StringMatching(`[a-z0-9/@:?#&=+$!*(){}%,;.'-]{0,8}`).Draw(t, "password") + "Zq"
			if rapid.Bool().Draw(t, "broken") {
				password = "Zq" + rapid.SampledFrom([]string{" ", `"`, "://", "`", ` a" `}).Draw(t, "break") + password
			}
			urls = append(urls, "amqps://app:"+password+"@mq.example.com:5671")
		}
		text := strings.Join(urls, rapid.SampledFrom([]string{",", ";", " ", "\n"}).Draw(t, "separator"))
		if rapid.Bool().Draw(t, "escaped") {
			text = strings.ReplaceAll(text, "/", `\/`)
		}
		got := redact.Text(text, redact.Prose)
		if strings.Contains(got, "Zq") {
			t.Fatalf("%s becomes %s, which shows a password", text, got)
		}
		if strings.Count(got, "mq.example.com:5671") != len(urls) {
			t.Fatalf("%s becomes %s, which has lost a host", text, got)
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add(`a:\/\/b:c%40d?token="e"&password=\"f\";` + "\n")
	f.Add("```\n{a: 1, password: 'b'}\ntoken: c # d\n```\namqp://e:f g@h;Pwd={i};Pwd=j k;\n")
	f.Fuzz(func(t *testing.T, text string) {
		if got := redact.Text(text, redact.Strict); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("%q becomes %q, with another number of lines", text, got)
		}
	})
}
