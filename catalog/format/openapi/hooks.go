package openapi

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// hasHooks reports whether a document describes requests that its API sends.
func hasHooks(root *document.Node) bool {
	return root.Get("openapi") != nil && (webhooksOf(root) != nil || len(receivingPaths(root))+len(callbacksOf(root, inPlace))+len(listedCallbacks(root)) > 0)
}

// hasPathsElsewhere reports whether a document's paths or operations stand in other files, where they may have callbacks.
func hasPathsElsewhere(root *document.Node) bool {
	if root.Get("openapi") == nil {
		return false
	}
	found := false
	callbacksOf(root, func(n *document.Node) *document.Node {
		found = found || n.Ref() != nil && !strings.HasPrefix(n.Ref().Str(), "#")
		return n
	})
	return found
}

func inPlace(n *document.Node) *document.Node { return n }

// hooks returns the path items of those requests, each under its name.
func (r *reader) hooks() []*document.Node {
	hooks := r.follow(webhooksOf(r.root), &r.part.Findings)
	if hooks != nil && hooks.Kind() != document.Object {
		r.part.Findings.Add(catalog.Errorf(catalog.RuleStructure, hooks.Position(),
			"The webhooks must be a mapping from each name to its path item, not %s.", hooks.Kind()))
	}
	// A broken reference among the API's own paths is no business of the catalog's.
	callbacks := callbacksOf(r.root, func(n *document.Node) *document.Node { return r.follow(n, new(catalog.Findings)) })
	var older []*document.Node
	if extension := r.root.Get("x-webhooks"); extension != webhooksOf(r.root) {
		older = slices.Collect(r.follow(extension, &r.part.Findings).Members())
	}
	if all := r.withOthers(slices.Collect(hooks.Members()), slices.Concat(older, receivingPaths(r.root), callbacks)); len(all) > 0 {
		return all
	}
	return listedCallbacks(r.root)
}

// listedCallbacks returns the callbacks among a document's components. They count only where it has no other hooks.
func listedCallbacks(root *document.Node) []*document.Node {
	return slices.Collect(root.Get("components").Get("callbacks").Members())
}

// listenerPrefix starts the paths on which a subscriber to an API of the TM Forum listens.
const listenerPrefix = "/listener/"

// hookName returns a hook's key, which loses its prefix and its outer slashes if it is a path.
func hookName(hook *document.Node) string {
	if !strings.HasPrefix(hook.Key, "/") {
		return hook.Key
	}
	return cmp.Or(strings.Trim(strings.TrimPrefix(hook.Key, listenerPrefix), "/"), "webhook")
}

// webhooksOf returns a document's webhooks, or nil if it has none.
func webhooksOf(root *document.Node) *document.Node {
	for _, key := range []string{"webhooks", "x-webhooks"} {
		if hooks := root.Get(key); hooks != nil && len(hooks.Items) > 0 {
			return hooks
		}
	}
	return nil
}

// callbacksOf returns the callbacks of all the operations of a document, as far as follow leads.
func callbacksOf(root *document.Node, follow func(*document.Node) *document.Node) (callbacks []*document.Node) {
	for item := range follow(root.Get("paths")).Members() {
		for _, operation := range operationsOf(follow(item)) {
			callbacks = slices.AppendSeq(callbacks, follow(follow(operation).Get("callbacks")).Members())
		}
	}
	return callbacks
}

// withOthers adds callbacks and paths to the webhooks, except those with the name of a
// webhook. One that many operations register is added once.
func (r *reader) withOthers(webhooks, others []*document.Node) []*document.Node {
	if len(others) == 0 {
		return webhooks
	}
	names, added := map[string]bool{}, map[[2]string]bool{}
	for _, hook := range webhooks {
		names[hook.Key] = true
	}
	for _, hook := range others {
		name, body := hookName(hook), r.bodyOf(hook)
		if key := [2]string{name, body}; !names[name] && !added[key] {
			webhooks, added[key] = append(webhooks, hook), true
		}
	}
	return webhooks
}

// bodyOf returns the schemas of a hook's requests as text.
func (r *reader) bodyOf(hook *document.Node) string {
	var text strings.Builder
	for _, target := range r.targets(hook, new(catalog.Findings)) {
		text.WriteString(r.bodyOfItem(target.item))
	}
	return text.String()
}

func (r *reader) bodyOfItem(item *document.Node) string {
	var text strings.Builder
	for _, operation := range operationsOf(item) {
		for media := range r.follow(operation.Get("requestBody"), new(catalog.Findings)).Get("content").Members() {
			text.WriteString(string(media.Get("schema").JSON()))
		}
	}
	return text.String()
}

// receivingPaths returns the paths that a subscriber must offer. They are all of a
// document that has only such paths and whose title says so, and otherwise the listeners.
func receivingPaths(root *document.Node) []*document.Node {
	titled := slices.ContainsFunc(catalog.LowerWords(root.Get("info").Get("title").Str()), func(word string) bool {
		return slices.Contains([]string{"webhook", "webhooks", "callback", "callbacks"}, word)
	})
	isAPI := func(item *document.Node) bool {
		post := item.Get("post")
		return len(withoutChallenge(item)) != 1 || post.Get("requestBody") == nil || !answersWithText(post)
	}
	items := slices.Collect(root.Get("paths").Members())
	if titled && !slices.ContainsFunc(items, isAPI) {
		return items
	}
	return slices.DeleteFunc(items, func(item *document.Node) bool {
		return !strings.HasPrefix(item.Key, listenerPrefix) || !strings.HasSuffix(item.Key, "Event") || isAPI(item)
	})
}

// withoutChallenge returns a path's operations, except a GET beside a POST that is answered
// with a text. By such a request a sender only checks that the subscriber's URL is right.
func withoutChallenge(item *document.Node) []*document.Node {
	return slices.DeleteFunc(operationsOf(item), func(operation *document.Node) bool {
		return operation.Key == "get" && strings.HasPrefix(item.Key, "/") && item.Get("post") != nil && answersWithText(operation)
	})
}

// answersWithText reports whether an operation answers with a text at most.
func answersWithText(operation *document.Node) bool {
	for response := range operation.Get("responses").Members() {
		for media := range response.Get("content").Members() {
			if schema := media.Get("schema"); strings.HasPrefix(response.Key, "2") && schema != nil && schema.Get("type").Str() != "string" {
				return false
			}
		}
	}
	return true
}
