package join

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// teamIndex gives each owner, however a file names it, its Team.
type teamIndex struct {
	all []*catalog.Team
	// declared finds a defined team by the slug of its key, name, alias or email.
	declared map[string]*catalog.Team
	byOwner  map[catalog.Owner]*catalog.Team
}

// assignOwners gives services, events and domains their teams.
func (j *joiner) assignOwners() {
	var named []catalog.Owner
	note := func(owner *catalog.Fact[catalog.Owner]) {
		// The events of a service come in a row, and most have its owner.
		if owner != nil && (len(named) == 0 || named[len(named)-1] != owner.Value) {
			named = append(named, owner.Value)
		}
	}
	for _, s := range j.snapshot.Services {
		if s.Contract.Owner == nil && !j.services[s.ID].namedOnly {
			app := *s.Application
			app.Contract.Owner = cmp.Or(j.ownerOfFile(s.At.File), j.services[s.ID].defaultOwner)
			s.Application = &app
		}
		note(s.Contract.Owner)
	}
	for _, ev := range j.builders {
		if owner := ev.Contract.Owner; owner == nil || owner.From == catalog.FromDefaults {
			ev.Contract.Owner = cmp.Or(j.ownerOfFile(ev.Message.At.File), ev.publishersOwner(), owner)
		}
		note(ev.Contract.Owner)
	}
	definitions := slices.Clone(j.Config.Teams)
	for _, part := range j.Parts {
		definitions = append(definitions, part.Teams...)
		for _, domain := range part.Domains {
			note(domain.Owner)
		}
	}
	t := newTeamIndex(definitions, named)
	for _, s := range j.snapshot.Services {
		if s.Owner = t.teamOf(s.Contract.Owner); s.Owner != nil {
			s.Owner.Services = append(s.Owner.Services, s)
		}
	}
	for _, ev := range j.builders {
		ev.Owner = t.teamOf(ev.Contract.Owner)
	}
	for _, event := range j.snapshot.Events {
		if event.Owner != nil {
			event.Owner.Events = append(event.Owner.Events, event)
		}
	}
	j.snapshot.Teams = slices.SortedFunc(slices.Values(t.all), func(a, b *catalog.Team) int { return cmp.Compare(a.ID, b.ID) })
	j.assignDomains(t)
	j.dropPeopleWhoOwnNothing(t, definitions, named)
}

// ownerOfFile returns the owner that the repository gives a file, or nil. The name may be empty.
func (j *joiner) ownerOfFile(file string) *catalog.Fact[catalog.Owner] {
	if file == "" {
		return nil
	}
	return j.Library.Owner(file)
}

// publishersOwner returns the stated owner of the publisher that an event's contract names, or nil.
func (ev *eventBuilder) publishersOwner() *catalog.Fact[catalog.Owner] {
	if ev.namedPublisher == nil {
		return nil
	}
	owner := ev.namedPublisher.Contract.Owner
	if owner == nil || owner.From == catalog.FromCodeowners || owner.From == catalog.FromDefaults {
		return owner
	}
	return &catalog.Fact[catalog.Owner]{Value: owner.Value, At: owner.At, From: catalog.FromPublisher}
}

// dropPeopleWhoOwnNothing leaves out the people who own nothing.
func (j *joiner) dropPeopleWhoOwnNothing(t *teamIndex, definitions []*catalog.TeamDefinition, owners []catalog.Owner) {
	idle := map[*catalog.Team]bool{}
	for _, definition := range slices.Backward(definitions) {
		idle[t.declared[slugOr(definition.Key, definition.Name)]] = definition.Unlisted
	}
	for _, owner := range owners {
		delete(idle, t.byOwner[owner])
	}
	j.snapshot.Teams = slices.DeleteFunc(j.snapshot.Teams, func(team *catalog.Team) bool { return idle[team] })
}

func (t *teamIndex) teamOf(owner *catalog.Fact[catalog.Owner]) *catalog.Team {
	return t.byOwner[owner.Get()]
}

func newTeamIndex(definitions []*catalog.TeamDefinition, named []catalog.Owner) *teamIndex {
	t := &teamIndex{declared: map[string]*catalog.Team{}, byOwner: map[catalog.Owner]*catalog.Team{}}
	t.declare(definitions)
	var strangers []catalog.Owner
	for _, owner := range named {
		if _, seen := t.byOwner[owner]; seen {
			continue
		}
		if t.byOwner[owner] = t.find(owner); t.byOwner[owner] == nil {
			strangers = append(strangers, owner)
		}
	}
	for _, namesakes := range groupBy(strangers, func(owner catalog.Owner) string { return slugOr(nameOf(owner)) }) {
		t.addUndeclared(namesakes)
	}
	return t
}

func nameOf(owner catalog.Owner) string {
	return cmp.Or(owner.Name, owner.Team, owner.Email, owner.URL, owner.Chat)
}

func (t *teamIndex) declare(definitions []*catalog.TeamDefinition) {
	var aliases []func()
	for _, definition := range definitions {
		id := slugOr(definition.Key, definition.Name)
		if t.declared[id] != nil {
			continue
		}
		team := &catalog.Team{
			ID: id, Contact: definition.Contact, Description: definition.Description,
			Members: definition.Members, Mentions: definition.Mentions, Declared: true,
		}
		team.Name = cmp.Or(team.Name, definition.Key)
		t.declared[id], t.all = team, append(t.all, team)
		aliases = append(aliases, func() {
			for _, alias := range append([]string{team.Name, team.Email}, definition.Aliases...) {
				if slug := catalog.Slug(alias); slug != "" && t.declared[slug] == nil {
					t.declared[slug] = team
				}
			}
		})
	}
	// A key is never shadowed by another team's alias.
	for _, add := range aliases {
		add()
	}
}

// find returns the defined team that an owner stands for, or nil.
func (t *teamIndex) find(owner catalog.Owner) *catalog.Team {
	names := []string{owner.Team, owner.Name, owner.Email}
	if strings.HasPrefix(owner.Team, "@") {
		names = append(names, path.Base(owner.Team))
	}
	for _, name := range names {
		if team := t.declared[catalog.Slug(name)]; team != nil {
			return team
		}
	}
	return nil
}

// addUndeclared makes teams of owners that share a name. A name as common as "API
// Support" is one team for each way to reach it, so that no page shows the wrong one.
func (t *teamIndex) addUndeclared(namesakes []catalog.Owner) {
	reach := func(owner catalog.Owner) string { return strings.ToLower(cmp.Or(owner.Email, owner.URL, owner.Chat)) }
	groups := groupBy(namesakes, reach)
	if len(groups) == 2 && (reach(groups[0][0]) == "" || reach(groups[1][0]) == "") {
		groups = [][]catalog.Owner{namesakes}
	}
	ids := distinctIDs(slugOr(nameOf(namesakes[0])), groups, func(owners []catalog.Owner) string { return reach(owners[0]) })
	for i, owners := range groups {
		team := &catalog.Team{ID: ids[i]}
		for _, owner := range owners {
			team.Contact = catalog.Contact{
				Name: cmp.Or(team.Name, nameOf(owner)), Email: cmp.Or(team.Email, owner.Email),
				URL: cmp.Or(team.URL, owner.URL), Chat: cmp.Or(team.Chat, owner.Chat),
			}
			t.byOwner[owner] = team
		}
		t.all = append(t.all, team)
	}
}
