package eventview

import (
	"eventbook/catalog"
	"eventbook/web/wording"
)

// WebhookNote says how a subscriber finds the event in a webhook's request, or returns ""
// if the request's body is simply the event. Names and values stand between backticks.
func WebhookNote(hook catalog.Webhook) string {
	var batch, tag string
	switch {
	case hook.BatchField != "":
		batch = "A request carries a list of events in `" + hook.BatchField + "`, and the payload is one item of it."
	case hook.Batch != nil:
		batch = "A request carries a list of events, and the payload is one item of it."
	}
	if hook.TagField != "" {
		tag = "In this event, `" + hook.TagField + "` is `" + hook.TagValue + "`."
	}
	return wording.Join(" ", batch, tag)
}
