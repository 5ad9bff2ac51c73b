// Package subscriber works out what a team pastes to start reading an event: the
// commands that generate its types, a handler with a test, the lines that make the
// team a known subscriber, and a command that reads the channel.
//
// A contract is somebody else's text. It reaches a command or a source file only as a
// quoted string or as a name that is made safe, and never within a comment.
package subscriber
