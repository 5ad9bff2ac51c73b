// Package externalpage shows what running systems say: the schema registry, Prometheus and the
// repositories that a catalog joins.
package externalpage
