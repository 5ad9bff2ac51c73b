// Package eventpage shows one event: its page, section by section, its card and its badge.
package eventpage
