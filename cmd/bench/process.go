package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// timeout is how long anything may take before the run is given up.
const timeout = 5 * time.Minute

// server is a process that listens on loopback.
type server struct {
	cmd     *exec.Cmd
	url     string
	started time.Time
	client  *http.Client
}

// startServer runs a program, whose arguments are made from the address to listen on.
func startServer(ctx context.Context, program string, args func(addr string) []string) (*server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	addr := listener.Addr().String()
	listener.Close()
	s := &server{
		cmd: exec.CommandContext(ctx, program, args(addr)...), url: "http://" + addr, started: time.Now(),
		client: &http.Client{Timeout: timeout, Transport: &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: connections}},
	}
	return s, s.cmd.Start()
}

func (s *server) stop() {
	// The process has nothing to save, and its status is that of the signal.
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

// statusError is an answer other than 200.
type statusError struct {
	path   string
	status int
}

func (r statusError) Error() string { return fmt.Sprintf("%s: status %d", r.path, r.status) }

// get fetches a path, and returns the body as it was sent.
func (s *server) get(path, encoding string) ([]byte, error) {
	return s.send(http.MethodGet, path, encoding, "")
}

func (s *server) send(method, path, encoding, payload string) ([]byte, error) {
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(payload))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", encoding)
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = statusError{path, response.StatusCode}
	}
	return body, err
}

// await polls until a path answers with a text in it.
func (s *server) await(ctx context.Context, path, text string) error {
	for giveUp := time.Now().Add(timeout); ; time.Sleep(5 * time.Millisecond) {
		body, err := s.get(path, "identity")
		if err == nil && bytes.Contains(body, []byte(text)) {
			return nil
		}
		if ctx.Err() != nil || time.Now().After(giveUp) {
			return fmt.Errorf("%s never showed %q: %w", path, text, err)
		}
	}
}

// time fetches each path once, and returns how long each took.
func (s *server) time(paths []string) (taken samples, err error) {
	for _, path := range paths {
		started := time.Now()
		if _, err := s.get(path, "gzip"); err != nil {
			return nil, err
		}
		taken = append(taken, time.Since(started))
	}
	return taken, nil
}

// procFile returns a file of /proc about the process, or "" once the process has gone.
func (s *server) procFile(name string) string {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.cmd.Process.Pid, name))
	return string(content)
}

func (s *server) peakMegabytes() int {
	var kibibytes int
	_, rest, _ := strings.Cut(s.procFile("status"), "VmHWM:")
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6
}

// tick is the unit in which Linux counts CPU time.
const tick = 10 * time.Millisecond

// cpuTime returns the user and system time of the process, and of its children that have ended.
func (s *server) cpuTime() (total time.Duration) {
	const firstTime, times = 11, 4
	_, afterName, _ := strings.Cut(s.procFile("stat"), ") ")
	if fields := strings.Fields(afterName); len(fields) >= firstTime+times {
		for _, field := range fields[firstTime:][:times] {
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * tick
		}
	}
	return total
}

// settleWindow is how long a process must be idle to count as settled.
const settleWindow = 400 * time.Millisecond

// waitUntilIdle waits until the work that follows a start has ended.
func (s *server) waitUntilIdle() {
	for busy := true; busy; {
		before := s.cpuTime()
		time.Sleep(settleWindow)
		busy = s.cpuTime()-before > tick
	}
}

// timeLines runs a program, and returns when each line that it prints came.
func timeLines(ctx context.Context, program string, args ...string) (times samples, err error) {
	cmd := exec.CommandContext(ctx, program, args...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		times = append(times, time.Since(started))
	}
	return times, cmd.Wait()
}
