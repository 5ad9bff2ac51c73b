// Package comparepage shows the review of two refs or two versions, and the branches to review.
package comparepage
