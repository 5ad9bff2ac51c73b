// Package eventview works out what there is to say of one event, so that its page, its card and
// its Markdown agree. It makes no HTML.
package eventview
