package join

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// claim is what shows that an event belongs to one of several services that send equal copies of it.
// It rests on that service's own files, so that no other team's commit changes it.
type claim struct {
	// namesAddress reports that the address has the service's name in it, as billing.invoices has.
	namesAddress bool
	// companions counts the event's manuals and example files.
	companions int
	// statements counts what the definition says beyond its schemas.
	statements int
}

func compareClaims(a, b claim) int {
	if a.namesAddress != b.namesAddress {
		if a.namesAddress {
			return 1
		}
		return -1
	}
	return cmp.Or(a.companions-b.companions, a.statements-b.statements)
}

// putBestClaimsFirst reorders the definitions of each name that several services send, since the
// first becomes the event's home. Other definitions, and those of one service, keep their order.
func (j *joiner) putBestClaimsFirst(senders []*definitionUses) {
	first, contested := make(map[string]*serviceBuilder, len(senders)), map[string][]int{}
	for _, def := range senders {
		if service, seen := first[def.name]; !seen {
			first[def.name] = def.service
		} else if service != def.service {
			contested[def.name] = nil
		}
	}
	if len(contested) == 0 {
		return
	}
	for i, def := range senders {
		if places, isContested := contested[def.name]; isContested {
			contested[def.name] = append(places, i)
		}
	}
	companions := j.companionsByName()
	for name, places := range contested {
		var group []*definitionUses
		best := map[*serviceBuilder]claim{}
		for _, i := range places {
			def := senders[i]
			group = append(group, def)
			best[def.service] = slices.MaxFunc([]claim{best[def.service], def.claim(companions[name])}, compareClaims)
		}
		slices.SortStableFunc(group, func(a, b *definitionUses) int { return compareClaims(best[b.service], best[a.service]) })
		for n, i := range places {
			senders[i] = group[n]
		}
	}
}

// companionsByName returns, by the slug of an event's name, the files that may be its manuals and examples.
func (j *joiner) companionsByName() map[string][]string {
	named := map[string][]string{}
	for _, file := range j.Library.MarkdownFiles() {
		name := catalog.Slug(fileStem(file.Path))
		named[name] = append(named[name], file.Path)
	}
	for _, file := range j.Library.ExampleFiles() {
		name := catalog.Slug(path.Base(path.Dir(file)))
		named[name] = append(named[name], file)
	}
	return named
}

func (def *definitionUses) claim(companions []string) (c claim) {
	m := def.message
	c.statements = len(m.Contract.Statements()) + len(m.Examples)
	for _, use := range def.uses {
		if isSending(use) && use.Route != nil {
			c.namesAddress = c.namesAddress || strings.Contains("-"+catalog.Slug(use.Route.Address)+"-", "-"+def.service.ID+"-")
		}
	}
	for _, text := range []string{m.Title, m.Summary, m.Description} {
		if text != "" {
			c.statements++
		}
	}
	for _, file := range companions {
		// The root encloses everybody's files.
		if folder := path.Dir(def.part.File); def.part.Holds(file) && (folder != "." || !strings.Contains(file, "/") || strings.HasPrefix(file, "examples/")) {
			c.companions++
		}
	}
	return c
}
