// Package openapi reads the webhooks of an OpenAPI document as the events that
// its API sends. The requests and responses of the API itself are left alone.
package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/asyncapi"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/schema"
)

// MaxWebhooks is the most webhooks that are read of one document.
const MaxWebhooks = 20_000

// Format recognises OpenAPI 3 documents that have webhooks, in any of their spellings.
var Format = driver.Format{
	FileFormat: catalog.FileFormat{ID: driver.OpenAPI, Noun: "OpenAPI document", Kind: catalog.ServiceDocument},
	Path:       driver.AnyData,
	Keywords:   []string{"openapi"},
	Header:     regexp.MustCompile(`(?ms)^\s*\{?\s*["']?openapi["']?\s*:[\s\x{a0}]*["']?3.*^(\s{0,4}["']?(x-)?webhooks|\s+["']?callbacks)["']?\s*:`),
	Is:         func(file *document.File) bool { return hasHooks(file.Root) },
	MayBe:      func(file *document.File) bool { return hasPathsElsewhere(file.Root) },
	Read:       read,
}

// reader holds what is known of one document while it is read.
type reader struct {
	files   document.Files
	root    *document.Node
	part    *catalog.Part
	shared  asyncapi.SharedObjects
	schemas *schema.Reader
	// schemaFormat names the dialect of JSON Schema that this version of OpenAPI has.
	schemaFormat string
}

func read(files document.Files, file *document.File, _ driver.Settings) []*catalog.Part {
	part := &catalog.Part{File: file.Path, Findings: slices.Clone(file.Findings)}
	version := file.Root.Get("openapi").Str()
	r := &reader{
		files: files, root: file.Root, part: part,
		shared: asyncapi.NewSharedObjects(files, file, part), schemas: schema.NewReader(files),
		schemaFormat: "application/vnd.oai.openapi;version=" + version,
	}
	hooks := r.hooks()
	if len(hooks) == 0 && !hasHooks(file.Root) {
		return nil
	}
	part.Application = r.shared.Application()
	if info := r.follow(file.Root.Get("info"), new(catalog.Findings)); info.Get("title").Kind() <= document.Null {
		part.Findings.Add(catalog.Warningf(catalog.RuleStructure, cmp.Or(info, file.Root).Position(),
			"The document has no info.title, so its service is called %s.", part.Application.Title).WithFix("State the service's name as info.title."))
	}
	part.Application.Spec = strings.TrimSpace("OpenAPI " + version)
	for _, hook := range hooks {
		if len(part.Uses) >= MaxWebhooks {
			part.Findings.Add(catalog.Errorf(catalog.RuleLimit, hook.Position(), "The document has more than the limit of %d webhooks.", MaxWebhooks))
			break
		}
		r.readWebhook(hook)
	}
	// Opening the files of the API's requests and responses makes them the
	// document's own, so that they are not taken for events that stand alone.
	document.FilesReached(files, file)
	return []*catalog.Part{part}
}

var methods = []string{"post", "put", "patch", "get", "delete", "options", "head", "trace", "query"}

// readWebhook adds an event for each method of a webhook. Nearly all have only one.
func (r *reader) readWebhook(hook *document.Node) {
	var findings catalog.Findings
	targets := r.targets(hook, &findings)
	if targets[0].item == nil && len(targets) == 1 {
		// The name is still known, so the event stays, with the cause of its gap.
		r.add(hook, &catalog.Message{Name: hook.Key, Kind: catalog.KindEvent, At: hook.Position(), Findings: findings}, nil)
		return
	}
	if len(targets) == 1 && operationsOf(targets[0].item) == nil && !strings.HasPrefix(hook.Key, "x-") {
		findings.Add(catalog.Warningf(catalog.RuleNoMessage, hook.Position(), "The webhook %q has no operation, so it is not shown.", hook.Key).
			WithFix("Put its request below a method, such as post."))
	}
	r.part.Findings.Add(findings...)
	for _, target := range targets {
		for i, slot := range withoutChallenge(target.item) {
			method := strings.ToUpper(slot.Key)
			message := &catalog.Message{Name: hookName(hook) + target.suffix, Kind: catalog.KindEvent, At: slot.Position()}
			if i > 0 {
				message.Name += " " + method
			}
			operation := r.follow(slot, &message.Findings)
			query := r.parameters(message, "query", target.item, operation)
			message.Bindings = []catalog.Binding{r.binding(method, query)}
			body := r.describe(message, target.item, operation)
			if body == nil {
				message.Payload = r.schemaOfParameters(message, query)
			}
			for _, event := range r.eventsIn(message, body) {
				r.add(hook, event, operation)
			}
		}
	}
}

// target is one URL that a hook calls.
type target struct {
	// item is its path item, or nil if that cannot be read.
	item *document.Node
	// suffix tells its events from those of the hook's first URL.
	suffix string
}

// lastWord matches the name in which a URL or a runtime expression ends.
var lastWord = regexp.MustCompile(`([\pL\d_.-]+)[^\pL\d]*$`)

// targets returns at least one. A callback has URLs between its name and its path items, and
// before version 3.1 webhooks were written so too. URLs that get the same body count once.
func (r *reader) targets(hook *document.Node, findings *catalog.Findings) (targets []target) {
	whole := r.follow(hook, findings)
	if operationsOf(whole) != nil {
		return []target{{item: whole}}
	}
	bodies := map[string]bool{}
	for member := range whole.Members() {
		if !strings.ContainsAny(member.Key, "{/$") && operationsOf(member) == nil {
			continue
		}
		next := target{item: r.follow(member, findings)}
		if word := lastWord.FindStringSubmatch(member.Key); word != nil && len(targets) > 0 {
			next.suffix = " " + word[1]
		}
		if body := r.bodyOfItem(next.item); body == "" || !bodies[body] {
			targets, bodies[body] = append(targets, next), true
		}
	}
	if targets == nil {
		return []target{{item: whole}}
	}
	return targets
}

func operationsOf(item *document.Node) (operations []*document.Node) {
	for member := range item.Members() {
		if slices.Contains(methods, strings.ToLower(member.Key)) {
			operations = append(operations, member)
		}
	}
	return operations
}

// add records that the API sends a message. The operation is nil if it cannot be read.
func (r *reader) add(hook *document.Node, message *catalog.Message, operation *document.Node) {
	message.PayloadID = bare.EventIDOf(message.Payload)
	message.Name, message.Findings = cmp.Or(strings.TrimSpace(message.Name), "webhook"), message.Findings.Sorted()
	r.part.Uses = append(r.part.Uses, &catalog.Use{
		Action: catalog.Send, At: hook.Position(), Message: message,
		Operation: operation.Get("operationId").Str(),
		Security:  r.shared.Security(cmp.Or(operation.Get("security"), r.root.Get("security"))),
		// A webhook has no address of its own, and the document's servers are those of the API.
		Route: &catalog.Route{
			Key: hook.Key, Title: "Webhook", Webhook: true, At: hook.Position(),
			Description: "An HTTP request to the URL that each subscriber registers.",
		},
	})
}

func (r *reader) follow(n *document.Node, findings *catalog.Findings) *document.Node {
	return document.Follow(r.files, n, findings)
}
