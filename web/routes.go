package web

import (
	"net/http"

	"eventbook/catalog"
	"eventbook/web/api"
	"eventbook/web/view"
	"eventbook/web/view/browse"
	"eventbook/web/view/status/externalpage"
)

// catalogRoutes show one edition. They build every link through the request's
// portal, so that the table can be mounted again for another edition.
func catalogRoutes() []route { return append(pageRoutes(), apiRoutes()...) }

func pageRoutes() []route {
	return []route{
		{path: "/", handle: homePage},
		{path: "/events", handle: eventsPage},
		{path: "/events/:service", handle: serviceEvents},
		{path: "/events/:service/:event", handle: orMarkdown(withEvent("", eventPage), withEvent(view.MarkdownSuffix, eventMarkdown))},
		{path: "/events/:service/:event/schema", handle: withEvent("/schema", eventSchema)},
		{path: "/events/:service/:event/history", handle: withEvent("/history", historyPage), queue: historyQueue},
		{path: "/events/:service/:event/fixtures", handle: withEvent("/fixtures", eventFixtures), queue: payloadQueue},
		{path: "/events/:service/:event/build", handle: withEvent("/build", buildPage), queue: payloadQueue},
		{path: "/events/:service/:event/generator-schema", handle: withEvent("/generator-schema", generatorSchema), queue: payloadQueue},
		{path: "/events/:service/:event/validate", handle: withEvent("/validate", backToEvent)},
		{path: "/events/:service/:event/validate", handle: withEvent("/validate", validatePage), method: http.MethodPost, body: payloadLimit, queue: payloadQueue},
		{path: "/events/:service/:event/map.svg", handle: withEvent("/map.svg", eventMap)},
		{path: "/events/:service/:event/embed", handle: withEvent(view.EmbedSuffix, eventCard), client: frame},
		{path: "/events/:service/:event/badge.svg", handle: withEvent(view.BadgeSuffix, eventBadge), access: feedToken, client: program},
		{path: "/e/*", handle: shortLink},
		{path: "/oembed", handle: oEmbed, noCache: true, client: program},
		{path: "/llms.txt", handle: llmsText},
		{path: backstagePath, handle: backstageEntities, access: feedToken, client: program, queue: catalogQueue},
		{path: "/backstage/groups.yaml", handle: backstageGroups, access: feedToken, client: program},
		{path: "/services", handle: listPage(browse.ServicesPage)},
		{path: "/services/:id", handle: orMarkdown(servicePage, serviceMarkdown)},
		{path: "/services/:id/map.svg", handle: serviceMap},
		{path: "/services/:id/embed", handle: serviceCard, client: frame},
		{path: "/teams", handle: listPage(browse.TeamsPage)},
		{path: "/teams/:id", handle: teamPage},
		{path: "/domains", handle: listPage(browse.DomainsPage)},
		{path: "/domains/:id", handle: domainPage},
		{path: "/channels", handle: listPage(browse.ChannelsPage)},
		{path: "/channels/*", handle: channelPage},
		{path: "/docs", handle: listPage(browse.GuidesPage)},
		{path: "/docs/*", handle: guidePage},
		{path: "/flows", handle: listPage(browse.FlowsPage)},
		{path: "/flows/:id", handle: flowPage},
		{path: "/flows/:id/map.svg", handle: flowMap},
		{path: "/map", handle: withArea(mapPage)},
		{path: "/map.svg", handle: withArea(areaMap)},
		{path: "/fields", handle: fieldsPage},
		{path: "/fields/:name", handle: fieldPage},
		{path: "/personal-data", handle: personalDataPage},
		{path: "/schemas", handle: listPage(browse.SchemasPage)},
		{path: "/schemas/*", handle: sharedTypePage},
		{path: "/deprecations", handle: deprecationsPage},
		{path: "/deprecations.ics", handle: deprecationsCalendar, access: feedToken, client: program},
		{path: "/changes", handle: changesPage, queue: historyQueue},
		{path: "/changes.atom", handle: changesFeed, access: feedToken, client: program, queue: historyQueue},
		{path: "/findings", handle: findingsPage},
		{path: "/registry", handle: withRegistry(listPage(externalpage.RegistryPage))},
		{path: "/compare", handle: comparePage, noCache: true, queue: historyQueue},
		{path: "/draft", handle: draftFormPage, noCache: true},
		{path: "/draft", handle: draftPage, method: http.MethodPost, body: draftLimit, queue: payloadQueue},
		{path: "/branches", handle: branchesPage, noCache: true, queue: historyQueue},
		{path: "/status", handle: statusPage, noCache: true},
		{path: "/search", handle: searchPage, noCache: true, exported: true, queue: searchQueue},
		{path: "/files/*", handle: catalogFile, noCache: true, exported: true},
		{path: "/*", handle: unknownPath, noCache: true},
	}
}

// apiRoutes are all for programs.
func apiRoutes() []route {
	routes := []route{
		{path: "/api/v1/catalog", handle: catalogJSON, queue: catalogQueue},
		{path: "/api/v1/events/:service/:event", handle: withEventJSON(eventJSON)},
		{path: "/api/v1/events/:service/:event/validate", handle: withEventJSON(validateJSON), method: http.MethodPost, body: payloadLimit, queue: payloadQueue},
		{path: "/api/v1/events/:service/:event/schema", handle: withEventJSON(eventSchema)},
		{path: "/api/v1/events/:service/:event/history", handle: withEventJSON(historyJSON), queue: historyQueue},
		{path: "/api/v1/compare", handle: compareJSON, noCache: true, queue: historyQueue},
		{path: "/api/v1/search", handle: searchJSON, noCache: true, queue: searchQueue},
		{path: "/api/v1/events", handle: listJSON(api.EventParams(), listedEvents, api.Options.EventSummary)},
		{path: "/api/v1/services", handle: listJSON(api.ServiceParams(), listedServices, api.Options.Service)},
		{path: "/api/v1/services/:id", handle: serviceJSON},
		{path: "/api/v1/teams", handle: listJSON(api.DirectoryParams(), listedTeams, api.Options.Team)},
		{path: "/api/v1/teams/:id", handle: itemJSON("team", (*catalog.Snapshot).Team, api.Options.Team)},
		{path: "/api/v1/domains", handle: listJSON(api.DirectoryParams(), listedDomains, api.Options.Domain)},
		{path: "/api/v1/domains/:id", handle: itemJSON("domain", (*catalog.Snapshot).Domain, api.Options.Domain)},
		{path: "/api/v1/channels", handle: listJSON(api.DirectoryParams(), listedChannels, api.Options.Channel)},
		{path: "/api/v1/channels/*", handle: itemJSON("channel", (*catalog.Snapshot).Channel, api.Options.Channel)},
		{path: "/api/v1/findings", handle: listJSON(api.FindingParams(), listedFindings, findingJSON)},
		{path: "/api/v1/deprecations", handle: listJSON(api.DeprecationParams(), listedDeprecations, api.Options.Notice)},
		{path: "/api/v1/registry", handle: registryJSON},
		{path: "/api/v1/openapi.json", handle: descriptionJSON},
		{path: "/api/*", handle: unknownPath, noCache: true},
		// Like /oembed, this waits in the queues of the routes that it asks, and would deadlock in one of them.
		{path: "/mcp", handle: mcpHandler(), method: http.MethodPost, body: payloadLimit},
		{path: "/mcp", handle: mcpHandler(), noCache: true},
	}
	for i := range routes {
		routes[i].client = program
	}
	return routes
}

// serverRoutes need no edition, and answer while the first one is loading.
func serverRoutes() []route {
	return []route{
		{path: "/assets/:name", handle: asset, access: public},
		{path: "/editor/:name", handle: editorSchema},
		{path: "/api/v1/status", handle: statusJSON, noCache: true, client: program},
		{path: webhookPath, handle: webhook, method: http.MethodPost, access: public},
		{path: "/healthz", handle: health, noCache: true, access: public, quiet: true},
		{path: "/readyz", handle: readiness, noCache: true, access: public, quiet: true},
		{path: metricsPath, handle: metricsText, noCache: true, client: program, quiet: true},
	}
}
