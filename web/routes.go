package web

import (
	"net/http"

	"eventbook/catalog"
	"eventbook/web/api"
	"eventbook/web/view"
	"eventbook/web/view/browse"
	"eventbook/web/view/history/deprecationpage"
	"eventbook/web/view/status/externalpage"
)

// route is one line of a route table.
type route struct {
	// path is an echo pattern.
	path   string
	handle func(*request) (*response, error)
	// noCache keeps answers out of the cache. It is for those that depend on more
	// than the URL, the edition and the day, or that are seldom asked for twice.
	noCache bool
	// method is empty for GET and HEAD. No other method's answer is cached.
	method string
}

// catalogRoutes show one edition. They build every link through the request's
// portal, so that the table can be mounted again for another edition.
func catalogRoutes() []route {
	return []route{
		{path: "/", handle: homePage},
		{path: "/events", handle: eventsPage},
		{path: "/events/:service", handle: serviceEvents},
		{path: "/events/:service/:event", handle: orMarkdown(withEvent("", eventPage), withEvent(view.MarkdownSuffix, eventMarkdown))},
		{path: "/events/:service/:event/schema", handle: withEvent("/schema", eventSchema)},
		{path: "/events/:service/:event/history", handle: withEvent("/history", historyPage)},
		{path: "/events/:service/:event/fixtures", handle: withEvent("/fixtures", eventFixtures)},
		{path: "/events/:service/:event/validate", handle: withEvent("/validate", backToEvent)},
		{path: "/events/:service/:event/validate", handle: withEvent("/validate", validatePage), method: http.MethodPost},
		{path: "/events/:service/:event/map.svg", handle: withEvent("/map.svg", eventMap)},
		{path: "/events/:service/:event/embed", handle: withEvent(view.EmbedSuffix, eventCard)},
		{path: "/events/:service/:event/badge.svg", handle: withEvent(view.BadgeSuffix, eventBadge)},
		{path: "/e/*", handle: shortLink},
		{path: "/oembed", handle: oEmbed, noCache: true},
		{path: "/llms.txt", handle: llmsText},
		{path: "/services", handle: listPage(browse.ServicesPage)},
		{path: "/services/:id", handle: orMarkdown(servicePage, serviceMarkdown)},
		{path: "/services/:id/map.svg", handle: serviceMap},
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
		{path: "/deprecations", handle: listPage(deprecationpage.DeprecationsPage)},
		{path: "/deprecations.ics", handle: deprecationsCalendar},
		{path: "/changes", handle: changesPage},
		{path: "/changes.atom", handle: changesFeed},
		{path: "/findings", handle: findingsPage},
		{path: "/registry", handle: withRegistry(listPage(externalpage.RegistryPage))},
		{path: "/compare", handle: comparePage, noCache: true},
		{path: "/branches", handle: branchesPage, noCache: true},
		{path: "/status", handle: statusPage, noCache: true},
		{path: "/search", handle: searchPage, noCache: true},
		{path: "/files/*", handle: catalogFile, noCache: true},
		{path: "/api/v1/catalog", handle: catalogJSON},
		{path: "/api/v1/events/:service/:event", handle: withEventJSON(eventJSON)},
		{path: "/api/v1/events/:service/:event/validate", handle: withEventJSON(validateJSON), method: http.MethodPost},
		{path: "/api/v1/events/:service/:event/schema", handle: withEventJSON(eventSchema)},
		{path: "/api/v1/events/:service/:event/history", handle: withEventJSON(historyJSON)},
		{path: "/api/v1/compare", handle: compareJSON, noCache: true},
		{path: "/api/v1/search", handle: searchJSON, noCache: true},
		{path: "/api/v1/events", handle: listJSON(api.EventParams(), listedEvents, api.Options.EventSummary)},
		{path: "/api/v1/services", handle: listJSON(api.ServiceParams(), listedServices, api.Options.Service)},
		{path: "/api/v1/services/:id", handle: itemJSON("service", serviceByIDOrAlias, api.Options.Service)},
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
		{path: "/mcp", handle: mcpHandler(), method: http.MethodPost},
		{path: "/mcp", handle: mcpHandler(), noCache: true},
		{path: "/*", handle: unknownPath, noCache: true},
	}
}

// serverRoutes need no edition, and answer while the first one is loading.
func serverRoutes() []route {
	return []route{
		{path: "/assets/:name", handle: asset},
		{path: "/editor/:name", handle: editorSchema},
		{path: "/api/v1/status", handle: statusJSON, noCache: true},
		{path: webhookPath, handle: webhook, method: http.MethodPost},
		{path: "/healthz", handle: health, noCache: true},
		{path: "/readyz", handle: readiness, noCache: true},
		{path: metricsPath, handle: metricsText, noCache: true},
	}
}

func (r route) methods() []string {
	if r.method != "" {
		return []string{r.method}
	}
	return readMethods()
}

func (r route) cached() bool { return !r.noCache && r.method == "" }

func readMethods() []string { return []string{http.MethodGet, http.MethodHead} }
