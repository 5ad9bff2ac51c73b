package catalog

// Manuals returns every manual, guide and flow text that a page shows, each once.
func (s *Snapshot) Manuals() []*Manual {
	var all []*Manual
	seen := map[*Manual]bool{nil: true}
	add := func(manual *Manual) {
		if !seen[manual] {
			seen[manual], all = true, append(all, manual)
		}
	}
	for _, service := range s.Services {
		add(service.Manual)
	}
	for _, event := range s.Events {
		for _, version := range event.Versions {
			add(version.Manual)
		}
	}
	for _, domain := range s.Domains {
		add(domain.Manual)
	}
	for _, guide := range s.Guides {
		add(guide.Manual)
	}
	for _, flow := range s.Flows {
		add(flow.Manual)
	}
	return all
}
