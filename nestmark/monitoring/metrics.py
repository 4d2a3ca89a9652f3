"""The site's figures for Prometheus. All are read from the database, so any web process gives the whole site's."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from django.db import Error
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from grading.models import Submission
from nestmark.models import Tally
from nestmark.monitoring.backlog import broker_answers, queue_lines
from nestmark.monitoring.traffic import BOUNDS


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            stored = [*_work(), *_requests()]
        except Error:
            stored = []
        yield GaugeMetricFamily("nestmark_database_up", "Whether the database answers.", int(bool(stored)))
        yield GaugeMetricFamily("nestmark_broker_up", "Whether the broker answers.", int(broker_answers()))
        yield from stored


def _work() -> Iterator[Metric]:
    depth = GaugeMetricFamily("nestmark_queue_depth", "Work that is waiting or in hand.", labels=["queue"])
    age = GaugeMetricFamily("nestmark_queue_oldest_seconds", "How long the oldest has waited.", labels=["queue"])
    for line in queue_lines():
        depth.add_metric([line.name], line.depth)
        age.add_metric([line.name], line.oldest_seconds)
    yield from (depth, age)
    yield GaugeMetricFamily("nestmark_submissions", "Submissions stored.", Submission.objects.count())


def _requests() -> Iterator[Metric]:
    views: dict[str, dict[str, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))
    for series, total in Tally.objects.order_by("series").values_list("series", "total"):
        measure, view, detail = series.split()
        views[view][measure][detail] = total
    answered = CounterMetricFamily("nestmark_requests", "Requests answered.", labels=["view", "status"])
    timed = HistogramMetricFamily("nestmark_request_seconds", "Time taken to answer.", labels=["view"])
    for view, measures in views.items():
        for status, total in measures["status"].items():
            answered.add_metric([view, status], total)
        counts = accumulate(measures["within"].get(str(bound), 0) for bound in BOUNDS)
        buckets = [(str(bound).replace("inf", "+Inf"), count) for bound, count in zip(BOUNDS, counts, strict=True)]
        timed.add_metric([view], buckets, sum(measures["time"].values()) / 1e6)
    yield from (answered, timed)


def metrics_text() -> bytes:
    return generate_latest(SiteCollector())
