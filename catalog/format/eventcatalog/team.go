package eventcatalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

func (r *reader) team() {
	team := &catalog.TeamDefinition{
		Key: r.id, At: r.position(), Unlisted: r.collection == users,
		Contact: catalog.Contact{
			Name: r.title(), Email: r.text("email"), Chat: cmp.Or(r.text("slackDirectMessageUrl"), r.text("msTeamsDirectMessageUrl")),
		},
		Description: paragraphs(cmp.Or(r.text("summary"), r.text("role")), r.prose()),
	}
	for _, id := range idsOf(r.Matter.Get("members")) {
		if user := r.teamOrUser(users, id); user != nil {
			id = user.title()
		}
		team.Members = append(team.Members, id)
	}
	r.part.Teams = []*catalog.TeamDefinition{team}
}

// owner returns the first of the owners that is a team, or else the first.
func (r *reader) owner() *catalog.Fact[catalog.Owner] {
	owners := r.Matter.Get("owners")
	ids := idsOf(owners)
	if len(ids) == 0 {
		return nil
	}
	first := 0
	if len(ids) > 1 {
		first = max(0, slices.IndexFunc(ids, func(id string) bool { return r.teamOrUser(teams, id) != nil }))
	}
	return &catalog.Fact[catalog.Owner]{Value: catalog.Owner{Team: ids[first]}, At: owners.Position()}
}

// teamOrUser returns the team or user whose file is named after an id, or nil.
func (r *reader) teamOrUser(of collection, id string) *resource {
	if strings.Contains(id, "/") {
		return nil
	}
	return parse(openMarkdown(r.Files, path.Join(r.root(), string(of), id)))
}
