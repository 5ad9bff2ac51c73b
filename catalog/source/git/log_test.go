package git

import "testing"

func TestASubjectHasNoCredentials(t *testing.T) {
	commit := newCommit([]string{"1f", "0", "Ann", "Move to amqp://app:Zq7@mq"})
	if commit.Subject != "Move to amqp://mq" {
		t.Errorf("the subject is %q", commit.Subject)
	}
}
