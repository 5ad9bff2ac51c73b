package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"
)

// catFileIdleTimeout is how long the reading process outlives its last use. A long-lived
// one would keep deleted packs open and miss new ones.
const catFileIdleTimeout = time.Second

// objectReader reads blobs through one git process, which it starts on demand.
type objectReader struct {
	mu   sync.Mutex
	cmd  *exec.Cmd
	in   io.WriteCloser
	out  *bufio.Reader
	idle *time.Timer
}

// Blob returns up to limit bytes of a blob, named by its id or as commit:path.
func (c *Checkout) Blob(name string, limit int64) ([]byte, error) {
	o := &c.objects
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.cmd == nil {
		if err := o.start(c.Dir); err != nil {
			return nil, err
		}
	}
	o.idle.Reset(catFileIdleTimeout)
	content, found, err := o.read(name, limit)
	if err != nil {
		o.stop()
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	if !found {
		return nil, fs.ErrNotExist
	}
	return content, nil
}

func (o *objectReader) start(dir string) (err error) {
	cmd := command(context.Background(), dir, "cat-file", "--batch")
	if o.in, err = cmd.StdinPipe(); err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	o.cmd, o.out = cmd, bufio.NewReaderSize(out, 64<<10)
	o.idle = time.AfterFunc(catFileIdleTimeout, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.cmd == cmd {
			o.stop()
		}
	})
	return nil
}

func (o *objectReader) stop() {
	o.idle.Stop()
	o.in.Close()
	// The process only reads, so ending it loses nothing, and its status says nothing.
	_ = o.cmd.Process.Kill()
	_ = o.cmd.Wait()
	o.cmd = nil
}

func (o *objectReader) read(name string, limit int64) (content []byte, found bool, err error) {
	if _, err := io.WriteString(o.in, name+"\n"); err != nil {
		return nil, false, err
	}
	header, err := o.out.ReadString('\n')
	fields := strings.Fields(header)
	if err != nil || len(fields) != 3 {
		return nil, false, err
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return nil, false, err
	}
	content = make([]byte, min(size, limit))
	if _, err := io.ReadFull(o.out, content); err != nil {
		return nil, false, err
	}
	_, err = io.CopyN(io.Discard, o.out, size-int64(len(content))+1)
	return content, fields[1] == "blob", err
}
