package adapters

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/urlbot/internal/core"
)

// An outcome is what became of a request.
type outcome string

const (
	answered outcome = "answered"
	refused  outcome = "refused"
	limited  outcome = "limited"
	busy     outcome = "busy"
	failed   outcome = "failed"
)

// Every label value is a constant of the program, never a user's text.
type metrics struct {
	registry *prometheus.Registry

	requests, verdicts, findings             *prometheus.CounterVec
	reconnects, repeats, failedPosts, panics *prometheus.CounterVec
	latency                                  *prometheus.HistogramVec
	up                                       *prometheus.GaugeVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &metrics{
		registry:    registry,
		requests:    counter("urlbot_requests_total", "Requests, by what became of them.", "platform", "way", "outcome"),
		verdicts:    counter("urlbot_verdicts_total", "Reports, by verdict.", "verdict"),
		findings:    counter("urlbot_findings_total", "Findings in reports.", "id"),
		reconnects:  counter("urlbot_reconnects_total", "Attempts to connect again.", "transport"),
		repeats:     counter("urlbot_repeated_events_total", "Events that came again and were skipped.", "platform"),
		failedPosts: counter("urlbot_failed_posts_total", "Posts that were given up on.", "platform"),
		panics:      counter("urlbot_panics_total", "Panics that were recovered from.", "where"),
		latency: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "urlbot_request_duration_seconds", Help: "Time to work out an answer, waiting included.",
			Buckets: prometheus.ExponentialBuckets(50e-6, 4, 9),
		}, []string{"platform"}),
		up: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "urlbot_transport_up", Help: "1 while the transport can take requests.",
		}, []string{"transport"}),
	}
}

func (m *metrics) countRequest(r Request, o outcome) {
	m.requests.WithLabelValues(r.Platform, string(r.Way), string(o)).Inc()
}

func (m *metrics) countReport(report core.Report) {
	m.verdicts.WithLabelValues(string(report.Verdict)).Inc()
	for _, finding := range report.Findings {
		m.findings.WithLabelValues(finding.ID).Inc()
	}
	for i := range report.Links {
		for _, finding := range report.Links[i].Findings {
			m.findings.WithLabelValues(finding.ID).Inc()
		}
	}
}

// CountShare records that someone pressed Share.
func (b *Bot) CountShare(platform string) {
	b.metrics.countRequest(Request{Platform: platform, Way: Share}, answered)
}

// Metrics serves the bot's figures to Prometheus.
func (b *Bot) Metrics() http.Handler {
	return promhttp.HandlerFor(b.metrics.registry, promhttp.HandlerOpts{})
}
