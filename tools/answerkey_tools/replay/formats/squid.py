"""Squid's own format.

1772359200.250 5 192.0.2.1 TCP_MISS/200 512 GET http://shop.example/a - HIER_DIRECT/10.0.0.7 -
"""

from operator import itemgetter

from answerkey_tools.replay.formats.log import PREFIX, Log, groups
from answerkey_tools.replay.reading.fields import Field

SQUID = Log(
    rf"{PREFIX}(?P<time>1\d{{9}}\.\d{{3}}) ++\d++ (?P<ip>\S++) [A-Z_]++/(?P<status>\d++) \d++ "
    r"(?P<method>\S++) (?P<url>\S++)",
    [Field("time", itemgetter("time"), is_epoch=True), *groups("ip", "status", "method", "url")],
)
