// Package quality shows the findings of a catalog, and the scorecards of teams and services.
package quality
