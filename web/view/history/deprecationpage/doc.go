// Package deprecationpage shows deprecations: the whole timeline, and a team's or a service's part of it.
package deprecationpage
