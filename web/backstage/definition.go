package backstage

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/wording"
)

// definition is the AsyncAPI document that Backstage shows for an API. It lists the events, and
// leads to their pages for the rest. A contract's own file cannot stand there: it may be in
// another format, and its references would lead nowhere.
type definition struct {
	AsyncAPI   string               `yaml:"asyncapi"`
	Info       info                 `yaml:"info"`
	Channels   map[string]channel   `yaml:"channels"`
	Operations map[string]operation `yaml:"operations,omitempty"`
}

type info struct {
	Title        string        `yaml:"title"`
	Version      string        `yaml:"version"`
	ExternalDocs *externalDocs `yaml:"externalDocs,omitempty"`
}

type externalDocs struct {
	Description string `yaml:"description"`
	URL         string `yaml:"url"`
}

type channel struct {
	// Address is nil where it is not stated.
	Address  *string            `yaml:"address"`
	Messages map[string]message `yaml:"messages"`
}

type message struct {
	Name         string        `yaml:"name"`
	Title        string        `yaml:"title"`
	Summary      string        `yaml:"summary,omitempty"`
	Description  string        `yaml:"description"`
	ExternalDocs *externalDocs `yaml:"externalDocs,omitempty"`
}

type operation struct {
	Action  string `yaml:"action"`
	Channel struct {
		Ref string `yaml:"$ref"`
	} `yaml:"channel"`
}

func (c Catalog) definition(service *catalog.Service, events []*catalog.Event) definition {
	d := definition{
		AsyncAPI: "3.0.0", Channels: map[string]channel{}, Operations: map[string]operation{},
		Info: info{Title: service.Title, Version: cmp.Or(service.Contract.Version.Get(), "unversioned"), ExternalDocs: c.externalDocs("All contracts", service.Path())},
	}
	for _, event := range events {
		key := plainName(event.ID)
		if event != event.Latest() || key == "" || d.Channels[key].Messages != nil {
			key = nameFor(event.ID+"@"+event.Version(), true)
		}
		d.Channels[key] = channel{Address: addressOf(event), Messages: map[string]message{key: c.message(event)}}
		if len(event.Publishers) > 0 {
			send := operation{Action: "send"}
			send.Channel.Ref = "#/channels/" + key
			d.Operations[key] = send
		}
	}
	return d
}

// addressOf returns the address of an event's first channel, or nil.
func addressOf(event *catalog.Event) *string {
	if len(event.Channels) == 0 || event.Channels[0].Channel == nil {
		return nil
	}
	return &event.Channels[0].Channel.Address
}

func (c Catalog) message(event *catalog.Event) message {
	standing := "Status: " + string(event.Status(c.Today)) + "."
	if sunset := event.Lifecycle().Deprecation.Sunset; sunset != nil {
		standing += " Last day: " + sunset.Value.Long() + "."
	}
	return message{
		Name: event.Name(), Title: wording.Join(" ", event.Title(), event.Version()), Summary: wording.EventSummary(event), Description: standing,
		ExternalDocs: c.externalDocs("The contract, with its fields and examples", eventview.PathOf(event)),
	}
}

func (c Catalog) externalDocs(description, path string) *externalDocs {
	if address := c.wholeURL(path); address != "" {
		return &externalDocs{Description: description, URL: address}
	}
	return nil
}
