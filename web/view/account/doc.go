// Package account shows the pages of signing in, and a person's own tokens.
package account
