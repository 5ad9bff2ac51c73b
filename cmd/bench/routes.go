package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing/fstest"
	"time"
)

// routes are the paths to time, after a method where it is not GET.
const routes = `/ /events /events?status=active&page=2 {event} {event}.md {event}@1.0.0 {event}/schema {event}/history
	{event}/build {event}/generator-schema {event}/fixtures {event}/map.svg {event}/embed {event}/badge.svg /events/no-such/{name}ly /e/{name} /oembed?url={address}
	/llms.txt /services {service} {service}.md {service}/map.svg /teams {team} /domains {domain} /channels {channel}
	/docs /docs/guide /flows /flows/tour /flows/tour/map.svg /map /map.svg /fields /fields/{field} /personal-data /schemas
	/deprecations /deprecations.ics /findings /changes /changes.atom /branches /at/{branch}{event} /at/{branch}/search?q={name}
	/compare?base=HEAD&head={branch} /search?q={name} /files/{file}
	/draft /status /backstage/catalog-info.yaml /backstage/groups.yaml {service}/embed
	/api/v1/events /api/v1/services /api/v1/teams /api/v1/channels /api/v1/findings /api/v1/deprecations
	/api/v1/catalog /api/v1{event} /api/v1{event}/schema /api/v1{event}/history POST/api/v1{event}/validate
	/api/v1/compare?base=HEAD&head={branch} /api/v1/search?q={field} /healthz /readyz /metrics`

// measureRoutes asks for each route for the first time, and then again.
func (b *bench) measureRoutes(ctx context.Context) error {
	if err := commitFiles(ctx, b.dir, b.prose()); err != nil {
		return err
	}
	portal, err := b.serveReady(ctx)
	if err != nil {
		return err
	}
	defer portal.stop()
	portal.waitUntilIdle()
	e := b.events[len(b.events)/2]
	fill := strings.NewReplacer("{event}", e.url, "{name}", e.name, "{address}", url.QueryEscape(portal.url+e.url), "{file}", e.file,
		"{field}", e.field, "{service}", e.service, "{team}", e.team, "{domain}", e.domain, "{channel}", e.channel, "{branch}", branch(0))
	for route := range strings.FieldsSeq(routes) {
		figure, err := portal.coldAndWarm(fill.Replace(route), e.example)
		if err != nil {
			return err
		}
		b.add("`"+strings.Replace(route, http.MethodPost, "POST ", 1)+"`", "%s", figure)
	}
	b.add("Peak memory", "%d MB", portal.peakMegabytes())
	return nil
}

func (s *server) coldAndWarm(route, payload string) (string, error) {
	const views = 4
	path, posted := strings.CutPrefix(route, http.MethodPost)
	method, status := http.MethodPost, ""
	if !posted {
		method, payload = http.MethodGet, ""
	}
	var taken samples
	for range views {
		started := time.Now()
		_, err := s.send(method, path, "gzip", payload)
		taken = append(taken, time.Since(started))
		if refused, ok := errors.AsType[statusError](err); ok {
			status = fmt.Sprintf(" (%d)", refused.status)
		} else if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%s, then %s%s", millis(taken[0]), millis(taken[1:].median()), status), nil
}

// prose returns a guide and a flow, which the generated catalogs lack.
func (b *bench) prose() fstest.MapFS {
	var steps strings.Builder
	for _, event := range b.sample(8) {
		fmt.Fprintf(&steps, "  - %s\n", event.id)
	}
	return fstest.MapFS{
		"docs/guide.md": {Data: []byte("# Guide\n\n" + b.events[0].summary + "\n")},
		"docs/tour.md":  {Data: []byte("---\nflow:\n" + steps.String() + "---\n# Tour\n")},
	}
}
