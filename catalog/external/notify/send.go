package notify

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"eventbook/catalog"
	"eventbook/catalog/external/remote"
)

// variablePrefix starts the name of every variable that holds a team's URL.
const variablePrefix = "EVENTBOOK_NOTIFY_"

// The limits on posting.
const (
	timeout       = 15 * time.Second
	maxReplyBytes = 1 << 20
	// maxConcurrent is how many URLs are posted to at a time, so that a slow one holds up no other.
	maxConcurrent = 8
)

// Variable returns the name of the environment variable that holds a team's URL.
func Variable(team string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(team, "-", "_"))
}

// Destinations holds the teams' URLs. They come only from the environment, since
// whoever can edit a contract could otherwise have messages sent anywhere.
type Destinations struct{ byVariable map[string]*destination }

// destination is one URL, which several teams may share. Unless err is nil, it has no format or webhook.
type destination struct {
	format  *format
	webhook *remote.Webhook
	err     error
}

// DestinationsIn reads an environment, as os.Environ gives it.
func DestinationsIn(environment []string) Destinations {
	d, byURL := Destinations{map[string]*destination{}}, map[string]*destination{}
	for _, entry := range environment {
		name, address, _ := strings.Cut(entry, "=")
		if name, address = strings.ToUpper(name), strings.TrimSpace(address); !strings.HasPrefix(name, variablePrefix) {
			continue
		}
		if byURL[address] == nil {
			byURL[address] = openDestination(address)
		}
		d.byVariable[name] = byURL[address]
	}
	return d
}

func openDestination(address string) *destination {
	if address == "" {
		// This is what a pipeline makes of a secret that does not exist.
		return &destination{err: errors.New("it is empty")}
	}
	f, address := formatOf(address)
	webhook, err := remote.OpenWebhook(address, remote.Limits{Timeout: timeout, ReplyBytes: maxReplyBytes, PerSecond: f.perSecond, Burst: 1})
	if err != nil {
		return &destination{err: err}
	}
	return &destination{format: f, webhook: webhook}
}

// formatOf returns the format that a URL asks for or that its host takes, and the URL to post to.
func formatOf(address string) (*format, string) {
	for _, f := range formats() {
		if rest, asked := strings.CutPrefix(address, f.scheme+"+"); asked {
			return f, rest
		}
	}
	if parsed, err := url.Parse(address); err == nil {
		host := "." + strings.ToLower(parsed.Hostname())
		for _, f := range formats() {
			if slices.ContainsFunc(f.hosts, func(known string) bool { return strings.HasSuffix(host, "."+known) }) {
				return f, address
			}
		}
	}
	return &jsonFormat, address
}

// Unused returns the variables that belong to none of some teams, sorted. They may be misspelled.
func (d Destinations) Unused(teams []*catalog.Team) (names []string) {
	used := map[string]bool{}
	for _, team := range teams {
		used[Variable(team.ID)] = true
	}
	for name := range d.byVariable {
		if !used[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Delivery is where a message goes, and what has become of it.
type Delivery struct {
	*Message
	// Service names the kind of webhook. It is empty if the team has none that can be used.
	Service string
	// Err says why the message is not delivered. It is nil for a team that has no variable.
	Err error

	to *destination
}

// Route finds where each message goes, and sends nothing.
func (d Destinations) Route(messages []*Message) []*Delivery {
	var deliveries []*Delivery
	for _, m := range messages {
		delivery := &Delivery{Message: m}
		switch to := d.byVariable[Variable(m.Team)]; {
		case to == nil || m.Team == "":
		case to.err != nil:
			delivery.Err = fmt.Errorf("%s cannot be used: %w", Variable(m.Team), to.err)
		default:
			delivery.Service, delivery.to = to.format.title, to
		}
		deliveries = append(deliveries, delivery)
	}
	return deliveries
}

// Send posts the messages that have a URL, and sets Err of those that fail.
func Send(ctx context.Context, deliveries []*Delivery) {
	// Teams that share a URL take turns, so that they share its rate and its pauses too.
	queues := map[*destination][]*Delivery{}
	for _, delivery := range deliveries {
		if delivery.to != nil {
			queues[delivery.to] = append(queues[delivery.to], delivery)
		}
	}
	var group errgroup.Group
	group.SetLimit(maxConcurrent)
	for to, queue := range queues {
		group.Go(func() error {
			for _, delivery := range queue {
				if err := to.webhook.Post(ctx, to.format.encode(delivery.Message), to.format.outcome); err != nil {
					delivery.Err = fmt.Errorf("the webhook in %s fails: %w", Variable(delivery.Team), err)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // Each failure is in its delivery.
}
