//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detach leaves a command no terminal on which ssh could prompt, and lets a
// timeout end the programs that it has started too.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
