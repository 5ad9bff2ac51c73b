package git

import (
	"os/exec"
	"syscall"
)

// detach leaves a command no visible console on which ssh could prompt.
func detach(cmd *exec.Cmd) {
	const createNoWindow = 0x08000000
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}
