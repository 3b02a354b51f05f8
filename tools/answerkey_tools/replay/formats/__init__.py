"""The formats, in the order in which they are tried. docs/traces.md gives the rules."""

from collections.abc import Callable

from answerkey_tools.replay.formats import (
    aws,
    combined,
    documents,
    envoy,
    general,
    haproxy,
    rails,
    squid,
    table,
    times,
    w3c,
)
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.records import Reading
from answerkey_tools.replay.reading.source import Source

LOGS = {
    "alb": aws.ALB,
    "s3": aws.S3,
    "envoy": envoy.ENVOY,
    "haproxy": haproxy.HAPROXY,
    "rails": rails.RAILS,
    "squid": squid.SQUID,
    "combined": combined.COMBINED,
}
# Each returns None, and has counted nothing, if the file's first lines do not fit.
FORMATS: dict[str, Callable[[Source, Ledger], Reading | None]] = {
    "w3c": w3c.read,
    "json": documents.read,
    "table": table.read,
    **{name: log.read for name, log in LOGS.items()},
    "times": times.read,
    "lines": general.read,
}
ALIASES = {"nginx": "combined", "apache": "combined", "common": "combined", "csv": "table"}
ALIASES |= {"elb": "alb", "istio": "envoy", "iis": "w3c", "cloudfront": "w3c", "logfmt": "lines"}
