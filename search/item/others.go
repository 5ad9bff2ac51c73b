package item

import "eventbook/catalog"

// Reader lists the passages of one item after another, and reuses its memory for them.
type Reader struct{ collector collector }

// Passages returns the texts by which an item is found, its names first. They are valid until the next call.
func (r *Reader) Passages(it *Item) []Passage {
	r.collector = collector{passages: r.collector.passages[:0], rows: r.collector.rows[:0]}
	r.collector.item(it)
	return r.collector.passages
}

// AppendPassagesWithout adds an item's passages to a list, with a RowsPlaceholder for each of its Types that is given.
func (it *Item) AppendPassagesWithout(passages []Passage, without Types) []Passage {
	c := collector{passages: passages, omittedTypes: without}
	c.item(it)
	return c.passages
}

func (c *collector) item(it *Item) {
	if it.Event() == nil {
		c.add(Name, WeightName, it.Title)
	}
	switch subject := it.Subject.(type) {
	case *catalog.Event:
		if it.Superseded {
			c.superseded(subject)
		} else {
			c.event(subject)
		}
	case *catalog.Service:
		c.service(subject)
	case *catalog.Team:
		c.markdown(weightProse, subject.Description)
		c.text(weightDetail, subject.Email, subject.Chat)
		c.text(weightDetail, subject.Members...)
		c.id(subject.ID)
	case *catalog.Domain:
		c.markdown(weightSummary, subject.Summary)
		c.manual(subject.Manual, "manual")
	case *catalog.Channel:
		c.channel(subject)
	case *catalog.Guide:
		c.manual(subject.Manual, "")
	case *catalog.Flow:
		c.flow(subject)
	case *catalog.SharedType:
		c.markdown(weightProse, subject.Schema.Root().Description)
		c.fields(subject.Schema.Root(), nil, payloadTable)
	}
}

func (c *collector) service(s *catalog.Service) {
	c.markdown(weightSummary, s.Summary)
	c.markdown(weightProse, s.Description)
	c.id(s.ID)
	c.moveTo("tag", "")
	c.text(weightTag, s.Tags...)
	c.ownership(s.Owner, s.Domain)
	c.moveTo("server", "")
	for _, server := range s.Servers {
		c.text(weightManual, server.Host, server.Protocol)
		c.markdown(weightManual, server.Description)
	}
	c.manual(s.Manual, "manual")
}

func (c *collector) ownership(owner *catalog.Team, domain *catalog.Domain) {
	if owner != nil {
		c.moveTo("owner", "")
		c.text(weightManual, owner.Name, owner.Email, owner.Chat)
	}
	if domain != nil {
		c.moveTo("domain", "")
		c.text(weightManual, domain.Title)
	}
}

func (c *collector) channel(channel *catalog.Channel) {
	// Subscribers often repeat the publisher's description, which then counts once.
	previous := &catalog.Route{}
	for _, route := range channel.Routes {
		if route.Description != previous.Description || route.Title != previous.Title {
			c.markdown(weightProse, route.Description, route.Title)
		}
		for _, parameter := range route.Parameters {
			c.markdown(weightManual, parameter.Description)
		}
		previous = route
	}
}

func (c *collector) flow(f *catalog.Flow) {
	c.markdown(weightSummary, f.Summary)
	c.moveTo("step", "")
	for _, step := range f.Steps {
		c.text(weightDetail, step.Title, step.Event, step.Note)
		for _, branch := range step.Next {
			c.text(weightManual, branch.When)
		}
	}
	c.manual(f.Manual, "")
}
