package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/webtest"
)

// In this file, whatever must not be shown has Zq7 in it.

const plantedSecrets = `
-- shop/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Shop, version: 1.0.0, description: 'Try wss://shop.example.com/?token=Zq7a now.'}
servers:
  slash: {host: 'app:Zq7/b@mq.example.com:5672', protocol: amqp}
  list: {host: 'nats://a:Zq7c@one:4222,nats://b:Zq7d@two:4222', protocol: nats}
  kafka:
    host: kafka.example.com:9092 # was admin:Zq7e@old.example.com:9092
    protocol: kafka
    bindings: {kafka: {schemaRegistryUrl: 'https://app:Zq7f@registry.example.com'}}
  variable:
    host: '{login}:{word}@mq.example.com/{vhost}'
    protocol: amqp
    variables: {login: {default: app}, word: {default: Zq7g}, vhost: {default: 'x?sig=Zq7h'}}
  bus: {host: 'Endpoint=sb://bus.example.com/;SharedAccessKeyName=listen;SharedAccessKey=Zq7i+/=', protocol: amqp1}
  escaped: {host: "amqp:\/\/app:Zq7j@mq.example.com", protocol: amqp}
  shared: {$ref: '../config/app.yaml#/broker'}
  env: {$ref: '../.env'}
channels:
  placed:
    address: placed
    description: {$ref: '../.env'}
    messages: {Placed: {$ref: placed.yaml}}
operations:
  place: {action: send, channel: {$ref: '#/channels/placed'}}
-- shop/placed.yaml --
name: Placed
payload: {$ref: placed.json}
-- shop/placed.json --
{"type": "object", "properties": {"receipt": {"type": "string", "default": "https:\/\/app:Zq7k@shop.example.com\/r"}}}
-- shop/manual.md --
Connect with ` + "`amqp://ops:Zq7l@mq.example.com`" + `.
-- config/app.yaml --
broker: {host: broker.example.com, protocol: amqp}
database: {login: Zq7m}
-- .env --
STRIPE=Zq7n
`

// checkNothingLeaks crawls from a start, and asks for what no page links to.
func checkNothingLeaks(t *testing.T, portal *webtest.Portal, start string, exits ...string) {
	t.Helper()
	paths := portal.Crawl(start, append(exits, "/assets/")...)
	for _, path := range []string{"api/v1/catalog", "api/v1/findings", "api/v1/search?q=example", "api/v1/events/shop/placed", "llms.txt", "services/shop.md", "changes.atom"} {
		paths[start+path] = 0
	}
	for path := range paths {
		if before, _, found := strings.Cut(strings.ToLower(portal.Get(path).Body), "zq7"); found {
			t.Errorf("%s shows a secret after %q", path, before[max(0, len(before)-80):])
		}
	}
}

func TestNoCredentialIsInAnyAnswer(t *testing.T) {
	repo := gittest.New(t, "-- README.md --\nHello.\n")
	repo.Write(plantedSecrets)
	repo.Git("add", "-f", ".env")
	repo.Commit("Add the shop")
	repo.Git("branch", "wip")
	portal := serveRepository(t, repo.Dir)
	portal.Page("/events/shop/placed").Has("main", "mq.example.com:5672", "two:4222", "broker.example.com")
	for _, start := range []string{"/", "/at/wip/"} {
		checkNothingLeaks(t, portal, start)
		for file, want := range map[string]int{
			"shop/asyncapi.yaml": http.StatusOK, "shop/placed.yaml": http.StatusOK, "shop/placed.json": http.StatusOK, "shop/manual.md": http.StatusOK,
			"config/app.yaml": http.StatusNotFound, ".env": http.StatusNotFound,
		} {
			res := portal.Get(start + "files/" + file)
			if res.Status != want {
				t.Errorf("%sfiles/%s has status %d, want %d", start, file, res.Status, want)
			}
			if strings.Contains(res.Body, "Zq7") {
				t.Errorf("%sfiles/%s shows a secret:\n%s", start, file, res.Body)
			}
		}
	}
}

// shopAndFraud has one service to show and one to exclude, in a folder that ends in a slash or is "".
func shopAndFraud(folder, config string) string {
	const document = "-- %s%s/asyncapi.yaml --\nasyncapi: 2.6.0\ninfo: {title: %s, version: '1'}\nchannels: {%s: {subscribe: {message: {name: %[4]s}}}}\n"
	return fmt.Sprintf(document, folder, "shop", "Shop", "Placed") + fmt.Sprintf(document, folder, "fraud", "Zq7", "Zq7Flagged") +
		"-- " + folder + "eventbook.yaml --\n" + config
}

const (
	goodConfig   = "title: Events\nexclude: [fraud/**]\n"
	brokenConfig = "title: Events: all\nexclude: [fraud/**]\n"
)

func TestABrokenRootConfigurationRefusesEveryPageAndSaysWhy(t *testing.T) {
	portal := webtest.Serve(t, shopAndFraud("", brokenConfig), web.Options{})
	for _, path := range []string{"/", "/events/shop/placed", "/search?q=flagged", "/api/v1/catalog", "/deprecations.ics", "/files/fraud/asyncapi.yaml"} {
		res := portal.Get(path)
		if res.Status != http.StatusServiceUnavailable {
			t.Errorf("%s has status %d", path, res.Status)
		}
		if strings.Count(res.Body, "eventbook.yaml:1") != 1 || strings.Contains(res.Body, "Zq7") {
			t.Errorf("%s does not say why just once, or shows what is excluded: %s", path, res.Body)
		}
	}
	portal.Save("eventbook.yaml", goodConfig)
	portal.Page("/events/shop/placed")
	checkNothingLeaks(t, portal, "/")
}

func TestABrokenSourceConfigurationWithholdsOnlyThatSource(t *testing.T) {
	portal := webtest.Serve(t, library+shopAndFraud("part/", brokenConfig)+"-- eventbook.yaml --\nsources: [part]\n", web.Options{})
	for _, path := range []string{"/", bookLent} {
		portal.Page(path).Has(".notice", "~part/eventbook.yaml", "Nothing of the source part is read")
	}
	if res := portal.Get("/events/shop/placed"); res.Status != http.StatusServiceUnavailable {
		t.Errorf("an event of that source has status %d", res.Status)
	}
	checkNothingLeaks(t, portal, "/")
}

func TestABranchWithABrokenConfigurationShowsNothing(t *testing.T) {
	repo := gittest.New(t, library)
	repo.Git("switch", "-qc", "wip")
	repo.Write(shopAndFraud("", brokenConfig))
	repo.Commit("Add two services")
	repo.Git("switch", "-q", "main")
	portal := serveRepository(t, repo.Dir)
	for _, path := range []string{"/at/wip/", "/at/wip/api/v1/catalog", "/compare?head=wip", "/api/v1/compare?head=wip"} {
		res := portal.Get(path)
		if res.Status != http.StatusUnprocessableEntity || !strings.Contains(res.Body, "eventbook.yaml:1") || strings.Contains(res.Body, "Zq7") {
			t.Errorf("%s has status %d: %s", path, res.Status, res.Text("body"))
		}
	}
}

func TestTheLastGoodConfigurationServesAcrossACommitAndARestart(t *testing.T) {
	repo := gittest.New(t, shopAndFraud("", goodConfig))
	check := func(portal *webtest.Portal) {
		t.Helper()
		for _, path := range []string{"/", "/events/shop/placed"} {
			portal.Page(path).Has(".notice", "A configuration cannot be read", "eventbook.yaml")
		}
		if feed := portal.Page("/changes.atom").Body; strings.Contains(feed, "removed") {
			t.Errorf("the feed tells of a removal: %s", feed)
		}
		// A comparison takes the files as they are written, and so refuses.
		checkNothingLeaks(t, portal, "/", "/compare?")
	}
	portal := serveRepository(t, repo.Dir)
	portal.Save("eventbook.yaml", brokenConfig)
	check(portal)
	repo.Commit("Change the title")
	check(serveRepository(t, repo.Dir))
}
