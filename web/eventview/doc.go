// Package eventview works out what there is to say about one event: its state, its status
// today, its notices, its parties and its promises. The page, the card, the badge, the
// Markdown and the JSON only print the result, so they cannot disagree. It makes no HTML.
package eventview
