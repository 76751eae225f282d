"""What one server process counts. No label holds anything that a client chose."""

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector

from .tallies import Counts, Durations


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, text: str) -> Gauge:
            return Gauge(f"pato_{name}", text, registry=registry)

        def seconds(name: str, text: str) -> Durations:
            registry.register(durations := Durations(f"pato_{name}_seconds", text))
            return durations

        self.tables = gauge("tables", "Tables in the store.")
        self.live_tables = gauge("live_tables", "Tables in this process's memory.")
        self.timers = gauge("timers", "Tables whose timer is set in this process.")
        self.sockets = gauge("sockets", "Open websockets.")
        actions = Counts("pato_actions", "Game actions applied, by who made them.", "by", ("client", "bot", "auto"))
        registry.register(actions)
        self.actions = actions.by
        self.refusals = Counter("pato_refusals", "Requests and frames refused.", ["code"], registry=registry)
        self.store_errors = Counter("pato_store_errors", "Store calls that failed.", registry=registry)
        self.action_latency = seconds("action", "From reading a client's action to handing over its last view.")
        self.store_latency = seconds("store", "To store one change.")
        self.loop_lag = seconds("event_loop_lag", "How late the event loop ran a timer.")
