package server

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"
)

// An endpoint is an open port and what answers on it.
type endpoint struct {
	listener net.Listener
	server   *http.Server
}

func (s *Server) listen(address string, routes http.Handler) (*endpoint, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
	if err != nil {
		return nil, err
	}
	return &endpoint{listener, &http.Server{
		Handler:           s.guard(routes),
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       10 * time.Second,
		WriteTimeout:      15 * time.Second,
		IdleTimeout:       2 * time.Minute, // longer than a proxy's, so that the proxy closes first
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}}, nil
}

// shutDown waits for the requests in flight, and cuts those left when ctx ends.
func (e *endpoint) shutDown(ctx context.Context) {
	if e != nil && e.server.Shutdown(ctx) != nil {
		_ = e.server.Close()
	}
}

// guard takes panics away from net/http, which would log their value.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		finished := false
		defer func() {
			if !finished {
				http.Error(w, "internal error", http.StatusInternalServerError)
			}
		}()
		defer s.bot.Recover("http")
		next.ServeHTTP(w, r)
		finished = true
	})
}

// webhookRoutes returns nil if no transport is a webhook.
func (s *Server) webhookRoutes() http.Handler {
	mux, wanted := http.NewServeMux(), false
	for _, t := range s.transports {
		if t.Handler != nil {
			mux.Handle("POST "+t.Path, t.Handler)
			wanted = true
		}
	}
	if !wanted {
		return nil
	}
	mux.HandleFunc("GET /healthz", healthz)
	return mux
}

func (s *Server) adminRoutes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", healthz)
	mux.HandleFunc("GET /readyz", s.readyz)
	mux.Handle("GET /metrics", s.bot.Metrics())
	return mux
}

func healthz(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

func (s *Server) readyz(w http.ResponseWriter, _ *http.Request) {
	ready, lines := s.bot.Ready()
	if s.stopping.Load() {
		ready, lines = false, []string{"shutting down"}
	}
	if !ready {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_, _ = io.WriteString(w, strings.Join(lines, "\n")+"\n")
}
