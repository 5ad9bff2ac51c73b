package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"eventbook/catalog"
	"eventbook/catalog/config"
	"eventbook/catalog/git"
	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/auth"
	"eventbook/web/live"
	"eventbook/web/running"
)

type serveFlags struct {
	scanFlags
	addr, baseURL string
	access        accessFlags
	log           logFlags
	running       runningFlags
	embedOrigins  []string
	// remote says how a git URL in place of DIR is read.
	remote        catalog.Source
	webhookSecret string
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve [DIR | GIT-URL]",
		Short: "Serve the portal for a folder, a git repository or the built-in sample",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := flags.root(args)
			if err != nil {
				return err
			}
			return flags.serve(cmd.Context(), source, cmd.ErrOrStderr())
		},
	}
	flags.register(cmd)
	flags.access.register(cmd)
	flags.log.register(cmd)
	flags.running.register(cmd)
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`")
	cmd.Flags().StringVar(&flags.baseURL, "base-url", "", "the `URL` at which people reach the portal, which may have a path")
	cmd.Flags().StringArrayVar(&flags.embedOrigins, "embed-origin", nil, "let the site at `URL` show event cards in a frame (may be repeated)")
	cmd.Flags().StringVar(&flags.webhookSecret, "webhook-secret", "", "accept GitHub's and GitLab's webhooks at /webhook that prove `SECRET` (better set in the environment)")
	cmd.Flags().StringVar(&flags.remote.Ref, "ref", "", "with GIT-URL, serve the branch, tag or commit `REF` (default: the default branch)")
	cmd.Flags().StringVar(&flags.remote.Dir, "subdir", "", "with GIT-URL, serve its folder `PATH`")
	cmd.Flags().DurationVar(&flags.remote.Poll, "poll", 0, "with GIT-URL, look for changes every `PERIOD` (default 3m)")
	return cmd
}

// root returns what the arguments name. A folder wins over a URL of the same name.
func (f *serveFlags) root(args []string) (live.Options, error) {
	root := live.Options{FS: contracts.FS(), Sources: f.sources}
	if len(args) == 1 {
		root.FS, root.Dir = nil, args[0]
	}
	if _, err := os.Stat(root.Dir); err != nil && git.IsURL(root.Dir) {
		root.Remote = f.remote
		root.Remote.URL, root.Dir = root.Dir, ""
	}
	switch {
	case root.Remote.URL == "" && f.remote != catalog.Source{}:
		return root, errors.New("--ref, --subdir and --poll need a git URL in place of DIR")
	case f.remote.Poll != 0 && f.remote.Poll < config.LeastPoll:
		return root, fmt.Errorf("--poll must be at least %s", config.LeastPoll)
	}
	return root, nil
}

func (f *serveFlags) serve(ctx context.Context, source live.Options, terminal io.Writer) error {
	base, err := parseBaseURL(f.baseURL)
	if err != nil {
		return err
	}
	embedOrigins, err := web.ParseEmbedOrigins(f.embedOrigins)
	if err != nil {
		return fmt.Errorf("--embed-origin: %w", err)
	}
	if source.Load, err = f.options(); err != nil {
		return err
	}
	if source.Logger, terminal, err = f.log.logger(terminal); err != nil {
		return err
	}
	addr, err := net.ResolveTCPAddr("tcp", f.addr)
	if err != nil {
		return fmt.Errorf("--addr must look like 127.0.0.1:8080: %w", err)
	}
	guard, err := f.access.guard(addr, base)
	if err != nil {
		return err
	}
	followed, err := f.running.options()
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	site, err := live.Start(ctx, source)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	// On a laptop, a line for each request would bury the ones that matter.
	logRequests := guard.Mode() != auth.Local || f.log.level != ""
	handler := web.New(site, web.Options{
		BaseURL: base, Guard: guard, LiveReload: addr.IP.IsLoopback(), Today: catalog.Today,
		Running: running.Start(ctx, site, followed, source.Logger),
		Logger:  source.Logger, LogRequests: logRequests, EmbedOrigins: embedOrigins, WebhookSecret: strings.TrimSpace(f.webhookSecret),
	})
	local := url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/"}
	if base != nil {
		local = *local.JoinPath(base.Path, "/")
	}
	fmt.Fprintf(terminal, "Eventbook is at %s\n", &local)
	group.Go(func() error { return announce(ctx, site, terminal) })
	group.Go(func() error { return listen(ctx, listener, newHTTPServer(handler, source.Logger)) })
	go discover(ctx, guard, source.Logger)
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
