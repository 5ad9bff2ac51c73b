package eventview

import "eventbook/web/wording"

// WebhookNote says how a subscriber finds the event in a webhook's request, or returns ""
// if the request's body is simply the event. Names and values stand between backticks.
func (v *View) WebhookNote() string {
	var batch, tag string
	hook := v.Message.Webhook
	switch {
	case hook.BatchField != "":
		batch = "A request carries a list of events in `" + hook.BatchField + "`, and these are the fields of one item."
	case hook.Batch != nil:
		batch = "A request carries a list of events, and these are the fields of one item."
	}
	if hook.TagField != "" {
		tag = "In this event, `" + hook.TagField + "` is `" + hook.TagValue + "`."
	}
	return wording.Join(" ", batch, tag)
}
