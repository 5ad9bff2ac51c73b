package web

import (
	"context"
	"errors"
	"testing"
)

func TestQueueRunsSomeHoldsSomeAndRefusesTheRest(t *testing.T) {
	q := newWorkQueue(1, 1)
	if err := q.acquire(t.Context()); err != nil {
		t.Fatalf("an empty queue refuses: %v", err)
	}
	results := make(chan error)
	for range 2 {
		go func() { results <- q.acquire(t.Context()) }()
	}
	if err := <-results; !errors.Is(err, errBusy) {
		t.Errorf("a request past the queue's length gets %v", err)
	}
	q.release()
	if err := <-results; err != nil {
		t.Errorf("the request that waited gets %v", err)
	}

	gone, leave := context.WithCancel(t.Context())
	leave()
	if q.acquire(gone) == nil {
		t.Error("two requests run at once")
	}
	if len(q.admitted) != 1 {
		t.Error("a client that has left keeps its place")
	}
}

func TestLargeUploadsShareABudgetAndSmallOnesPass(t *testing.T) {
	s := &server{}
	s.uploadedBytes.Store(maxUploadedBytes)
	body := &upload{server: s}
	if _, err := body.Write(make([]byte, smallBodyBytes)); err != nil {
		t.Errorf("a small body is refused: %v", err)
	}
	if _, err := body.Write([]byte{0}); !errors.Is(err, errBusy) {
		t.Errorf("a large body past the budget gets %v", err)
	}
	body.release()
	if got := s.uploadedBytes.Load(); got != maxUploadedBytes {
		t.Errorf("%d bytes are not given back", got-maxUploadedBytes)
	}
}
