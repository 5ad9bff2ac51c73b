package asyncapi

import (
	"cmp"
	"strings"

	"eventbook/catalog/document"
)

// fastStreamHandler returns the handler after which FastStream has named a
// channel, as in "tides:OnTide" or "tides:Publisher", or "" for any other channel.
// The message's key, which repeats that name, tells it from an address with a colon.
func fastStreamHandler(n *document.Node, key string) string {
	colon := strings.LastIndexByte(key, ':')
	if colon < 0 {
		return ""
	}
	listed := n.Get("messages")
	slot := cmp.Or(n.Get("publish").Get("message"), n.Get("subscribe").Get("message"), listed.Get("Message"), listed.Get("SubscribeMessage"))
	if name := targetName(slot.Ref().Str()); strings.HasSuffix(name, key[colon:]+":Message") || strings.HasSuffix(name, key[colon:]+":SubscribeMessage") {
		return key[colon+1:]
	}
	return ""
}

// fastStreamTopic takes the handler out of a channel's name. With RabbitMQ the
// name is "queue:exchange:handler", where "_" stands for none.
func fastStreamTopic(name, handler string, amqp bool) string {
	address := strings.TrimSuffix(name, ":"+handler)
	if colon := strings.LastIndexByte(address, ':'); amqp && colon >= 0 && address != name {
		if queue := address[:colon]; queue != "_" {
			return queue
		}
		return address[colon+1:]
	}
	return address
}

// fastStreamReversed reports whether a document is from one of the releases of
// FastStream that wrote publish for a publisher and subscribe for a subscriber.
func fastStreamReversed(channels *document.Node) bool {
	for n := range channels.Members() {
		if handler := fastStreamHandler(n, n.Key); handler != "" {
			return n.Get("publish") != nil && handler == "Publisher" || n.Get("subscribe") != nil && handler != "Publisher"
		}
	}
	return false
}
