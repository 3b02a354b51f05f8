"""The logs of AWS's load balancers and of S3.

https 2026-03-01T10:00:00.250000Z app/shop/0a1b 192.0.2.1:40000 10.0.0.7:80 0.000 0.002 ...
79a59df9 bucket [01/Mar/2026:10:00:00 +0000] 192.0.2.1 - 3E57 REST.GET.OBJECT a "GET /a ...
"""

from answerkey_tools.replay.formats.log import HTTP, PREFIX, Log, groups, later
from answerkey_tools.replay.reading.fields import either
from answerkey_tools.replay.reading.requests import QUOTED

_TIME = r"\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}Z"
# An application load balancer logs when it answered, and far to the right when it was asked.
_ASKED = later(rf'(?:"{QUOTED}"|[^"])*? (?P<request_creation_time>{_TIME}) "')

ALB = Log(
    rf"{PREFIX}(?P<time>{_TIME}) [-\w/]++ (?P<ip>\S+[.:]\w+):\d++ (?:\S+:\d++|-)(?= -?\d++[ .]|$)",
    [
        either(*_ASKED, *groups("time")),
        *groups("time", "ip"),
        *later(rf'(?: -?[\d.]++){{1,3}} (?P<status>\d{{3}}|-) [^"]*+"{HTTP}'),
        *later(rf'[^"]*+"{QUOTED}" "(?P<agent>{QUOTED})"'),
    ],
    is_proxy=True,
)
S3 = Log(
    rf"{PREFIX}\[(?P<time>\d[^\]]{{25}})\] (?P<ip>\S++) \S++ \S++ [A-Z3]++\.[A-Z_.]++ \S++ ",
    [*groups("time", "ip"), *later(rf'"{HTTP} (?P<status>\d{{3}})')],
)
