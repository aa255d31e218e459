"""The Prometheus metrics that `/metrics` reports."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

registry = CollectorRegistry()
ProcessCollector(namespace="peleja", registry=registry)

healthy = Gauge("peleja_healthy", "Whether the gateway or the database answers", ["part"], registry=registry)
interactions = Counter(
    "peleja_interactions", "Interactions, by command and outcome", ["command", "outcome"], registry=registry
)
seconds = Histogram(
    "peleja_interaction_seconds", "From an interaction's arrival to its answer", registry=registry
)
in_flight = Gauge("peleja_interactions_in_flight", "Interactions being served", registry=registry)
deferrals = Counter("peleja_deferrals", "Interactions acknowledged before their answer", registry=registry)
channel_requests = Counter(
    "peleja_channel_requests", "Requests that count towards Discord's 50 a second", registry=registry
)
