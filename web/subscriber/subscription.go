package subscriber

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"eventbook/catalog"
)

// File is a kind of file in which a service can say that it subscribes.
type File struct{ ID, Title string }

// The ids of the files.
const (
	ConfigFile = "eventbook"
	AsyncAPI3  = "asyncapi3"
	AsyncAPI2  = "asyncapi2"
)

// FilesFor returns the files that can name an event, the default first. An AsyncAPI
// document finds its event by the channel's address, so there must be one.
func FilesFor(event *catalog.Event) []File {
	files := []File{{ConfigFile, "eventbook.yaml"}}
	if addressOf(event) != "" {
		files = append(files, File{AsyncAPI3, "AsyncAPI 3"}, File{AsyncAPI2, "AsyncAPI 2"})
	}
	return files
}

func addressOf(event *catalog.Event) string {
	if routes := routesOf(event); routes != nil {
		return cmp.Or(routes[0].Topic, routes[0].Address)
	}
	return ""
}

// Subscription is what a subscriber has chosen.
type Subscription struct {
	// File is the id of one of FilesFor.
	File string
	// Service is the subscriber's id, which an AsyncAPI document has already.
	Service string
	// Uses are the paths of the fields that it depends on.
	Uses []string
}

// Lines returns the YAML that makes a service a known subscriber. It refers to no file
// of the publisher's, and so also passes a check of the subscriber's own repository.
func (s Subscription) Lines(event *catalog.Event) string {
	var out yamlLines
	switch s.File {
	case AsyncAPI3:
		channel := folderName(event, "-")
		out.add(0, "channels:")
		out.add(1, "%s:", channel)
		out.add(2, "address: %s", yamlScalar(addressOf(event)))
		out.parameters(2, addressOf(event))
		out.add(2, "messages:")
		out.add(3, "%s:", channel)
		out.add(4, "name: %s", yamlScalar(event.Name()))
		out.add(0, "operations:")
		out.add(1, "receive-%s:", channel)
		out.add(2, "action: receive")
		out.add(2, "channel: {$ref: '#/channels/%s'}", channel)
		out.add(2, "x-contract:")
		s.addConsumerKeys(&out, 3, event)
	case AsyncAPI2:
		out.add(0, "channels:")
		out.add(1, "%s:", yamlScalar(addressOf(event)))
		out.parameters(2, addressOf(event))
		// In version 2, what a service receives stands under "publish".
		out.add(2, "publish:")
		out.add(3, "message:")
		out.add(4, "name: %s", yamlScalar(event.Name()))
		out.add(3, "x-contract:")
		s.addConsumerKeys(&out, 4, event)
	default:
		out.add(0, "services:")
		out.add(1, "%s:", yamlScalar(s.Service))
		out.add(2, "receives:")
		out.add(3, "- event: %s", yamlScalar(event.ID))
		s.addConsumerKeys(&out, 4, event)
	}
	return out.String()
}

func (s Subscription) addConsumerKeys(out *yamlLines, depth int, event *catalog.Event) {
	if version, err := semver.NewVersion(event.Version()); err == nil && catalog.InRange(event.Version(), "^"+version.String()) {
		out.add(depth, "versions: ^%s", version)
	}
	if len(s.Uses) > 0 {
		uses := make([]string, len(s.Uses))
		for i, path := range s.Uses {
			uses[i] = yamlScalar(path)
		}
		out.add(depth, "uses: [%s]", strings.Join(uses, ", "))
	}
	out.add(depth, "waive:")
	out.add(depth+1, "- rule: never-published")
	out.add(depth+2, "reason: %s", yamlScalar("Its contract is in the repository of "+event.Service.ID+"."))
}

type yamlLines struct{ strings.Builder }

func (y *yamlLines) add(depth int, format string, args ...any) {
	y.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

// addressParameter matches a variable part of an address or a host.
var addressParameter = regexp.MustCompile(`\{[^{}]+\}`)

// parameters declares those of an address, as AsyncAPI demands.
func (y *yamlLines) parameters(depth int, address string) {
	for i, parameter := range slices.Compact(slices.Sorted(slices.Values(addressParameter.FindAllString(address, -1)))) {
		if i == 0 {
			y.add(depth, "parameters:")
		}
		y.add(depth+1, "%s: {}", yamlScalar(strings.Trim(parameter, "{}")))
	}
}

// MaxChoices is the most fields that are offered to be ticked.
const MaxChoices = 300

// FieldChoices returns the paths of an event's fields, each once and parents first,
// and how many more there are. Of too many, those nearest the top are kept.
func FieldChoices(event *catalog.Event) (rows []catalog.Row, more int) {
	seen, perDepth := map[string]bool{}, [catalog.MaxRowDepth + 2]int{}
	for _, row := range event.Fields().Rows {
		if path := catalog.PlainPath(row.Path); !seen[path] && strings.TrimSpace(path) != "" {
			seen[path] = true
			row.Path = path
			rows = append(rows, row)
			perDepth[row.Depth]++
		}
	}
	all, room := len(rows), MaxChoices
	for depth, count := range perDepth {
		perDepth[depth] = min(count, room)
		room -= perDepth[depth]
	}
	rows = slices.DeleteFunc(rows, func(row catalog.Row) bool {
		perDepth[row.Depth]--
		return perDepth[row.Depth] < 0
	})
	return rows, all - len(rows)
}
