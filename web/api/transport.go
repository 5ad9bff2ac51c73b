package api

import (
	"eventbook/catalog"
	"eventbook/web/eventview"
)

// Carriage is a channel as it is described for one event.
type Carriage struct {
	// Address is empty when it is unstated or only known at run time.
	Address     string      `json:"address"`
	URL         string      `json:"url,omitempty"`
	Title       string      `json:"title,omitempty"`
	Description string      `json:"description,omitempty"`
	Parameters  []Parameter `json:"parameters"`
	Servers     []Server    `json:"servers"`
	Bindings    []Binding   `json:"bindings"`
	// Promises holds those that differ between the event's channels, as they are on this one.
	Promises *Promises `json:"promises,omitzero"`
	// Status and Deprecation are set where the event ends sooner on this channel, or is only a draft there.
	Status      catalog.Status `json:"status,omitempty"`
	Deprecation *Deprecation   `json:"deprecation,omitzero"`
}

func (o Options) eventChannel(c catalog.EventChannel) Carriage {
	view := Carriage{
		Address: c.Route.Address, Title: c.Route.Title, Description: c.Route.Description,
		Parameters: mapSlice(c.Route.Parameters, parameter), Servers: mapSlice(c.Route.Servers, server), Bindings: mapSlice(c.Route.Bindings, binding),
	}
	// A past state may name a channel that has no page any more.
	if c.Channel != nil && o.Snapshot.Channel(c.Channel.ID) != nil {
		view.URL = o.url(c.Channel.Path())
	}
	return view
}

// Parameter is a variable part of an address or a host.
type Parameter struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Default     string   `json:"default,omitempty"`
	Location    string   `json:"location,omitempty"`
	Values      []string `json:"values,omitempty"`
	Examples    []string `json:"examples,omitempty"`
}

func parameter(p catalog.Parameter) Parameter { return Parameter(p) }

// Server is a place to connect to.
type Server struct {
	Name            string      `json:"name"`
	Host            string      `json:"host"`
	Protocol        string      `json:"protocol"`
	ProtocolVersion string      `json:"protocolVersion,omitempty"`
	Description     string      `json:"description,omitempty"`
	Variables       []Parameter `json:"variables,omitempty"`
	Security        []Security  `json:"security,omitempty"`
	Bindings        []Binding   `json:"bindings,omitempty"`
}

func server(s *catalog.Server) Server {
	return Server{
		Name: s.Name, Host: s.Host, Protocol: s.Protocol, ProtocolVersion: s.ProtocolVersion, Description: s.Description,
		Variables: mapSlice(s.Variables, parameter), Security: mapSlice(s.Security, security), Bindings: mapSlice(s.Bindings, binding),
	}
}

// Security is one way to authenticate.
type Security struct {
	Name        string    `json:"name"`
	Type        string    `json:"type"`
	Description string    `json:"description,omitempty"`
	Scopes      []string  `json:"scopes,omitempty"`
	Settings    []Setting `json:"settings,omitempty"`
}

func security(s catalog.Security) Security {
	return Security{Name: s.Name, Type: s.Type, Description: s.Description, Scopes: s.Scopes, Settings: mapSlice(s.Settings, setting)}
}

// Binding holds the settings of one protocol.
type Binding struct {
	Protocol string    `json:"protocol"`
	Settings []Setting `json:"settings"`
}

func binding(b catalog.Binding) Binding {
	return Binding{Protocol: b.Protocol, Settings: mapSlice(eventview.SettingsOf(b), setting)}
}

// Setting is one value of a binding or a security scheme.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func setting(s catalog.Setting) Setting { return Setting(s) }
