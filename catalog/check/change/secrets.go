package change

import (
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
)

// hideSecrets takes out of a difference the credentials that references have brought in. It
// reports whether any difference is left: a new password is no change, wherever it is written.
func (c *fileComparison) hideSecrets(step *datadiff.Step) (differs bool) {
	old, now := c.old.withoutSecrets(step.Old), c.now.withoutSecrets(step.New)
	if old == step.Old && now == step.New {
		return true
	}
	step.Old, step.New = old, now
	return step.Renamed || old == nil || now == nil || old.JSON() != now.JSON()
}

func (s *catalogSide) withoutSecrets(n *document.Node) *document.Node {
	contents, isLoad := s.files.(document.Contents)
	if !isLoad || n == nil {
		return n
	}
	return contents.Secrets(n.File.Path).Hide(n)
}
