package config

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// teams reads a mapping by id, or a list whose items have one.
func (r reader) teams(n *document.Node) (teams []*catalog.TeamDefinition) {
	if n = document.Follow(r.Files, n, r.Findings); n.Kind() != document.Array {
		n = r.OpenMapping(n, "teams", "each team's id to its details")
	}
	if n == nil {
		return nil
	}
	seen := map[string]*catalog.TeamDefinition{}
	for i := range n.Items {
		team := r.team(&n.Items[i])
		switch first := seen[catalog.Slug(team.Key)]; {
		case catalog.Slug(team.Key) == "":
			r.invalid(team.At, "This team is ignored, since it has no id with a letter or digit in it.")
		case first != nil:
			r.Findings.Add(catalog.Errorf(catalog.RuleCollision, team.At,
				"The team %q is already defined on line %d; only that definition is read.", team.Key, first.At.Line))
		default:
			seen[catalog.Slug(team.Key)] = team
			teams = append(teams, team)
		}
	}
	return teams
}

// team reads a team's details. A lone text is its name, or its email address.
func (r reader) team(n *document.Node) *catalog.TeamDefinition {
	team := &catalog.TeamDefinition{At: n.Position()}
	switch text := n.Fact("").Get(); {
	case n.Kind() >= document.Array:
		keys := r.ContactKeys(&team.Contact)
		keys["id"] = r.IntoString(&team.Key)
		keys["description"] = r.IntoString(&team.Description)
		keys["aliases"] = r.texts(&team.Aliases)
		keys["members"] = r.texts(&team.Members)
		keys["mention"] = r.handles(&team.Mentions)
		r.Mapping(n, keys)
	case strings.Index(text, "@") > 0 && !strings.Contains(text, " "):
		team.Email = text
	default:
		team.Name = text
	}
	team.Key = cmp.Or(strings.TrimSpace(n.Key), team.Key, team.Name)
	return team
}

func (r reader) texts(list *[]string) func(*document.Node) {
	return func(n *document.Node) {
		for _, text := range r.List(n) {
			*list = append(*list, text.Value)
		}
	}
}

// handlePattern matches a user, a GitHub team or a GitLab group. A handle is written
// into a comment as it is, so it must hold nothing else that Markdown acts on.
var handlePattern = regexp.MustCompile(`^@[A-Za-z0-9][\w.-]*(/\w[\w.-]*)*$`)

// maxHandleLength keeps the mentions of a comment short.
const maxHandleLength = 255

func isNoHandle(word string) bool {
	return len(word) > maxHandleLength || !handlePattern.MatchString(word)
}

// handles reads one handle or several. The @ may be left out, since YAML needs quotes around it.
func (r reader) handles(list *[]string) func(*document.Node) {
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	return func(n *document.Node) {
		for _, text := range r.List(n) {
			// Without their @, the words of a name would each mention a stranger.
			words := strings.FieldsFunc(text.Value, isSeparator)
			if len(words) == 1 {
				words[0] = "@" + strings.TrimPrefix(words[0], "@")
			}
			if slices.ContainsFunc(words, isNoHandle) {
				r.invalid(text.At, "%q is ignored, since a mention must be a handle such as @larkspur/depot.", text.Value)
				continue
			}
			*list = append(*list, words...)
		}
	}
}
