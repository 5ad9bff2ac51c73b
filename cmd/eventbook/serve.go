package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"eventbook/catalog"
	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/live"
)

// shutdownGrace is how long requests in flight get to finish.
const shutdownGrace = 10 * time.Second

type serveFlags struct {
	scanFlags
	addr, baseURL string
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Serve the portal for a folder, or for the built-in sample",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source := live.Options{FS: contracts.FS()}
			if len(args) == 1 {
				source = live.Options{Dir: args[0]}
			}
			return flags.serve(cmd.Context(), source, cmd.ErrOrStderr())
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`")
	cmd.Flags().StringVar(&flags.baseURL, "base-url", "", "the `URL` at which people reach the portal, which may have a path")
	return cmd
}

func (f *serveFlags) serve(ctx context.Context, source live.Options, terminal io.Writer) error {
	base, err := parseBaseURL(f.baseURL)
	if err != nil {
		return err
	}
	if source.Load, err = f.options(); err != nil {
		return err
	}
	source.Logger = slog.New(slog.NewTextHandler(terminal, nil))
	group, ctx := errgroup.WithContext(ctx)
	site, err := live.Start(ctx, source)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	loopback := listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	handler := web.New(site, web.Options{BaseURL: base, LiveReload: loopback, Today: catalog.Today, Logger: source.Logger})
	local := url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/"}
	if base != nil {
		local = *local.JoinPath(base.Path, "/")
	}
	fmt.Fprintf(terminal, "Eventbook is at %s\n", &local)
	group.Go(func() error { return announce(ctx, site, terminal) })
	group.Go(func() error { return listen(ctx, listener, handler) })
	if err := group.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func parseBaseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	base, err := url.Parse(text)
	if err != nil || base.RawQuery != "" || base.Fragment != "" || base.User != nil ||
		(base.Host == "" || base.Scheme != "http" && base.Scheme != "https") && (text[0] != '/' || base.Host != "") {
		return nil, errors.New("--base-url must look like https://example.com/events/ or /events/")
	}
	return base, nil
}

// listen serves until ctx ends, and then lets requests in flight finish.
func listen(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
