package join

import (
	"eventbook/catalog"
)

// indexPages records which page shows each file, for the links in manuals.
func (j *joiner) indexPages() {
	show := func(file string, page func() string) {
		if _, known := j.snapshot.Pages[file]; !known && file != "" {
			j.snapshot.Pages[file] = page()
		}
	}
	showManual := func(manual *catalog.Manual, page func() string) {
		if manual != nil {
			show(manual.At.File, page)
		}
	}
	for _, s := range j.snapshot.Services {
		showManual(s.Manual, s.Path)
		for _, file := range s.Files {
			show(file, s.Path)
		}
	}
	for _, shared := range j.snapshot.Types {
		show(shared.Schema.Position().File, shared.Path)
	}
	for _, ev := range j.builders {
		page := ev.VersionPath
		if ev.Event == ev.Latest() {
			page = ev.Path
		}
		showManual(ev.Manual, page)
		show(ev.Message.At.File, page)
		if ev.Message.Payload != nil {
			show(ev.Message.Payload.Position().File, page)
		}
		for _, example := range ev.Examples {
			show(example.At.File, page)
		}
	}
	for _, domain := range j.snapshot.Domains {
		showManual(domain.Manual, domain.Path)
	}
	for _, guide := range j.snapshot.Guides {
		showManual(guide.Manual, guide.Path)
	}
	for _, flow := range j.snapshot.Flows {
		show(flow.At.File, flow.Path)
	}
}
