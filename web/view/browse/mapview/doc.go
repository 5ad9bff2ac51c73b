// Package mapview turns events, services, areas and flows into graphs, which package diagram
// lays out.
package mapview
