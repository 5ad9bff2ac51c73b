package catalog

import (
	"cmp"
	"slices"
)

// Route is a channel as one file describes it.
type Route struct {
	// Key is the channel's id in its file or catalog.
	Key string
	// Address is empty when it is unstated or only known at run time.
	Address string
	// Topic is the broker's name for the channel, where the file gives one besides
	// the address. Generators write a handler's name as the address.
	Topic string
	// Webhook reports that the publisher calls a URL that each subscriber registers.
	Webhook     bool
	Title       string
	Description string
	At          Position
	Parameters  []Parameter
	// Servers are those on which the channel is available.
	Servers  []*Server
	Bindings []Binding
	// Contract holds x-contract on the channel over what its bindings say.
	Contract Contract
	// BindingRetention is the retention that a Kafka binding sets, whatever x-contract says.
	BindingRetention Retention
}

// Parameter is a variable part of a channel's address or a server's host.
type Parameter struct {
	Name, Description, Default, Location string
	Values, Examples                     []string
}

// Server is a place to connect to.
type Server struct {
	Name string
	// Host includes the port and the path, where they are stated.
	Host            string
	Protocol        string
	ProtocolVersion string
	Description     string
	Variables       []Parameter
	Security        []Security
	Bindings        []Binding
	At              Position
}

// Security is one way to authenticate.
type Security struct {
	Name, Type, Description string
	Scopes                  []string
	// Settings holds the scheme's other keys, such as "in" or a token URL.
	Settings []Setting
}

// Binding holds the settings of one protocol.
type Binding struct {
	Protocol string
	Settings []Setting
	// Sources holds by key what a setting's text leaves out. It may be nil.
	Sources map[string]SettingSource
}

// SettingSource is where a setting of a binding is written.
type SettingSource struct {
	At Position
	// Schema is set where the setting's text only sums up a schema, as for a Kafka key.
	Schema Schema
	// Contract holds the field keys on the root of that schema. It may be nil.
	Contract *FieldContract
}

// Setting is one value of a binding or a security scheme. A nested key is
// written with dots, as in "topicConfiguration.retention.ms".
type Setting struct {
	Key, Value string
}

// BindingValue returns a setting of a protocol's binding, or "".
func BindingValue(bindings []Binding, protocol, key string) string {
	for _, binding := range bindings {
		for _, setting := range binding.Settings {
			if binding.Protocol == protocol && setting.Key == key {
				return setting.Value
			}
		}
	}
	return ""
}

// NeedsServer reports false for an event that only goes to the URLs that subscribers register.
func (e *Event) NeedsServer() bool {
	return len(e.Channels) == 0 || slices.ContainsFunc(e.Channels, func(c EventChannel) bool { return !c.Route.Webhook })
}

// Label returns the route's address, or else its key.
func (r *Route) Label() string { return cmp.Or(r.Address, r.Key) }

// WhyNoAddress is what pages say in place of an empty address.
func (r *Route) WhyNoAddress() string {
	if r.Webhook {
		return "(at each subscriber's URL)"
	}
	return "(address not stated)"
}
