package notify_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/external/notify"
)

func send(t testing.TB, messages []*notify.Message, environment ...string) []*notify.Delivery {
	t.Helper()
	deliveries := notify.DestinationsIn(environment).Route(messages)
	notify.Send(t.Context(), deliveries)
	return deliveries
}

// delivered sends a message of the team finishing to a new stand-in, and returns what arrives.
func delivered(t testing.TB, prefix string, m *notify.Message) string {
	t.Helper()
	hook := serve(t, services[prefix])
	if d := send(t, []*notify.Message{m}, "EVENTBOOK_NOTIFY_FINISHING="+prefix+hook.url)[0]; d.Err != nil || len(hook.accepted) != 1 {
		t.Fatalf("%q: %d posts arrived, with the error %v", prefix, len(hook.accepted), d.Err)
	}
	return hook.accepted[0]
}

func oneBreak(t testing.TB) []*notify.Message {
	return messagesAbout(t, pottery, "kilnId: {type: string}", "")
}

func TestEveryFormatSaysWhatChangedAndWhatToDo(t *testing.T) {
	m := oneBreak(t)[0]
	for prefix := range services {
		body := delivered(t, prefix, m)
		for _, want := range []string{"KilnFired 1.0.0", "The field kilnId is removed.", "polish (uses this field)", "To do now:", "/portal/events/kilns/kiln-fired#fields"} {
			if !strings.Contains(body, want) {
				t.Errorf("%q: %q is not in %s", prefix, want, body)
			}
		}
	}
}

func TestJSONHasTheFactsAndAStableID(t *testing.T) {
	var got [2]struct {
		ID    string
		Team  struct{ ID string }
		Items []struct{ Impact, Kind, Event, Path, By string }
	}
	for i := range got {
		if err := json.Unmarshal([]byte(delivered(t, "", oneBreak(t)[0])), &got[i]); err != nil {
			t.Fatal(err)
		}
	}
	if got[0].ID == "" || got[0].ID != got[1].ID {
		t.Errorf("the same message has the ids %q and %q", got[0].ID, got[1].ID)
	}
	if facts := fmt.Sprint(got[0].Team, got[0].Items); facts != "{finishing} [{breaking field-removed kilns/kiln-fired kilnId 2030-06-15}]" {
		t.Errorf("got %s", facts)
	}
}

func TestTheHostOrAPrefixSelectsTheFormat(t *testing.T) {
	messages := oneBreak(t)[:1]
	for address, want := range map[string]string{
		"https://hooks.slack.com/services/a":                                "Slack",
		"https://HOOKS.slack-gov.com/services/a":                            "Slack",
		"https://firm.webhook.office.com/webhookb2/a@b/IncomingWebhook/c":   "Microsoft Teams",
		"https://prod-1.westeurope.logic.azure.com:443/workflows/a?sig=b":   "Microsoft Teams",
		"https://a.b.environment.api.powerplatform.com/powerautomate?sig=b": "Microsoft Teams",
		"json+https://prod-1.westeurope.logic.azure.com/workflows/a":        "JSON",
		"slack+https://chat.example.com/hooks/a":                            "Slack",
		"https://hooks.slack.com.example.com/a":                             "JSON",
	} {
		// Route sends nothing. A secret is often pasted with white space around it.
		if got := notify.DestinationsIn([]string{"EVENTBOOK_NOTIFY_FINISHING= " + address + "\r\n"}).Route(messages)[0]; got.Service != want {
			t.Errorf("%s: got %q (%v), want %s", address, got.Service, got.Err, want)
		}
	}
}

func TestAVariableThatHoldsNoURLFailsWithoutShowingIt(t *testing.T) {
	messages := oneBreak(t)[:1]
	for _, value := range []string{"", "s3cr3t", "ftp://example.com/s3cr3t", "https://example.com/s3cr3t https://example.com/b", "https://example.com/%s3cr3t", "slak+https://example.com/s3cr3t"} {
		err := notify.DestinationsIn([]string{"EVENTBOOK_NOTIFY_FINISHING=" + value}).Route(messages)[0].Err
		if err == nil || strings.Contains(err.Error(), "s3cr3t") || !strings.Contains(err.Error(), "EVENTBOOK_NOTIFY_FINISHING") {
			t.Errorf("%q: got the error %v", value, err)
		}
	}
}

func TestRetries(t *testing.T) {
	const throttled = "Webhook message delivery failed with error: Microsoft Teams endpoint returned HTTP error 429 with ContextId tcid=0"
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	longPause := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	}
	redirect := func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, secretPath, http.StatusFound) }
	messages := oneBreak(t)[:1]
	for name, c := range map[string]struct {
		prefix   string
		mishaps  []http.HandlerFunc
		attempts int
		// problem is the end of the error, or "" if the message arrives.
		problem string
	}{
		"Slack's rate limit":       {"slack+", []http.HandlerFunc{reply(429, "rate_limited")}, 2, ""},
		"an archived channel":      {"slack+", []http.HandlerFunc{reply(410, "channel_is_archived")}, 1, "it answers 410 Gone (channel_is_archived)"},
		"a connector's rate limit": {"teams+", []http.HandlerFunc{reply(200, throttled)}, 2, ""},
		"a connector's refusal":    {"teams+", []http.HandlerFunc{reply(200, strings.Replace(throttled, "429", "403", 1))}, 1, "it answers 403 Forbidden"},
		"a workflow that is off":   {"teams+", []http.HandlerFunc{reply(400, `{"error": {"code": "WorkflowTriggerIsNotEnabled"}}`)}, 1, "(WorkflowTriggerIsNotEnabled)"},
		"a short outage":           {"", []http.HandlerFunc{reply(503, ""), reply(502, "")}, 3, ""},
		"a long outage":            {"", slices.Repeat([]http.HandlerFunc{reply(500, secretPath)}, 9), 4, "500 Internal Server Error, in 4 attempts"},
		"a lost connection":        {"", []http.HandlerFunc{hangUp}, 2, ""},
		"a pause of an hour":       {"", []http.HandlerFunc{longPause}, 1, "asks for a pause of 1h0m0s"},
		"a redirect":               {"", []http.HandlerFunc{redirect}, 1, "it answers 302 Found"},
		"an echo of the URL":       {"slack+", []http.HandlerFunc{reply(404, "Cannot POST "+secretPath)}, 1, "it answers 404 Not Found"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hook := serve(t, services[c.prefix], c.mishaps...)
			err := send(t, messages, "EVENTBOOK_NOTIFY_FINISHING="+c.prefix+hook.url)[0].Err
			if hook.attempts != c.attempts {
				t.Errorf("got %d attempts, want %d", hook.attempts, c.attempts)
			}
			if c.problem == "" && (err != nil || len(hook.accepted) != 1) {
				t.Errorf("%d posts arrived, with the error %v", len(hook.accepted), err)
			}
			if c.problem != "" && (err == nil || !strings.HasSuffix(err.Error(), c.problem) || strings.Contains(err.Error(), "s3cr3t")) {
				t.Errorf("got the error %v, want one that ends in %q", err, c.problem)
			}
		})
	}
}

func TestAnUnreachableTeamStopsNoOther(t *testing.T) {
	t.Parallel()
	// The certificate is not trusted, and the error of that would name the host.
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	hook := serve(t, slack)
	deliveries := send(t, oneBreak(t), "EVENTBOOK_NOTIFY_FINISHING="+untrusted.URL+secretPath, "EVENTBOOK_NOTIFY_STORE_ROOM=slack+"+hook.url)
	if err := deliveries[0].Err; err == nil || regexp.MustCompile(`s3cr3t|s1gn4|127\.0`).MatchString(err.Error()) {
		t.Errorf("got the error %v", err)
	}
	if deliveries[1].Err != nil || len(hook.accepted) != 1 {
		t.Errorf("the other team got %d messages, with the error %v", len(hook.accepted), deliveries[1].Err)
	}
}

func TestALongMessageKeepsWhatIsPressingAndCountsTheRest(t *testing.T) {
	var fields strings.Builder
	for i := range 400 {
		fmt.Fprintf(&fields, "f%d: {type: string, description: Old words.}\n            ", i)
	}
	before := edited(t, kilns, "#fields", fields.String()+"zLast: {type: string}") + subscriber("glaze", "Finishing", "")
	m := messagesAbout(t, before, fields.String(), strings.ReplaceAll(fields.String(), "Old", "Newer"), "zLast: {type: string}", "")[0]
	for _, prefix := range []string{"slack+", "teams+"} {
		body := delivered(t, prefix, m)
		omitted := regexp.MustCompile(`no room here for (\d+) more`).FindStringSubmatch(body)
		if omitted == nil || !strings.Contains(body, "zLast is removed") {
			t.Fatalf("%q: got %s", prefix, body)
		}
		if left, _ := strconv.Atoi(omitted[1]); strings.Count(body, "•")+left != 401 {
			t.Errorf("%q: %d items are shown and %d counted, of 401", prefix, strings.Count(body, "•"), left)
		}
	}
	if body := delivered(t, "", m); !strings.Contains(body, `"omitted":0`) {
		t.Error("JSON leaves items out")
	}
}

// mention matches what notifies somebody, or makes a link of Slack's, in the text of a body.
var mention = regexp.MustCompile(`(?i)@(channel|here|everyone|all)|(^|[\s_(])@kim|<[!@#]|<at>|<users/|\{\{`)

func TestContractTextMentionsNobodyAndAlwaysFits(t *testing.T) {
	pieces := []string{
		"@channel", "@here", "@everyone", " @kim", "_@kim_", "<!channel>", "<@U123>", "<#C1>", "<!subteam^S1>", "<at>Kim</at>", "<users/all>",
		"{{DATE(2030-01-01T00:00:00Z)}}", "{", "<", "@", "&", "*", " ", "\n", "\u202e", "窯", "🔥", strings.Repeat("&🔥", 300),
	}
	texts := rapid.Custom(func(t *rapid.T) string {
		quoted, _ := json.Marshal("x" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "pieces"), ""))
		return string(quoted)
	})
	hooks := map[string]*standIn{}
	for prefix, answer := range services {
		hooks[prefix] = serve(t, answer)
	}
	rapid.Check(t, func(rt *rapid.T) {
		text := func() string { return texts.Draw(rt, "text") }
		config := "-- eventbook.yaml --\ntitle: " + text() + "\nteams: {finishing: {name: " + text() + "}}\n"
		m := messagesAbout(t, config+pottery, "{name: Firing}", "{name: "+text()+"}", "The kiln has reached its heat.", text(),
			"name: KilnFired", "name: KilnFired\n        title: "+text(),
			"#contract", "deprecation: {replacedBy: "+text()+", note: "+text()+"}")[0]
		for prefix, hook := range hooks {
			if err := send(t, []*notify.Message{m}, "EVENTBOOK_NOTIFY_FINISHING="+prefix+hook.url)[0].Err; err != nil {
				rt.Fatalf("%q: %v", prefix, err)
			}
			body := hook.accepted[len(hook.accepted)-1]
			if found := mention.FindString(body); found != "" {
				rt.Fatalf("%q: %s is in %s", prefix, found, body)
			}
		}
	})
}
