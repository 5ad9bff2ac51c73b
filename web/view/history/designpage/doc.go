// Package designpage shows the review of what is proposed: within a comparison,
// and on the page to which an architect pastes a draft.
package designpage
