"""nginx's and Apache's access logs: the common format, the combined, and more fields after it.

192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 512 "-" "curl/8" "198.51.100.1"
"""

import re
from operator import itemgetter

from answerkey_tools.replay.formats.log import ANOTHER, HTTP, PLAIN, Log, groups, later
from answerkey_tools.replay.reading.addresses import lists_in
from answerkey_tools.replay.reading.fields import Field
from answerkey_tools.replay.reading.requests import QUOTED
from answerkey_tools.replay.reading.timing import UNNAMED_DURATION

_LIST = r'"(?:-|[0-9a-f.:, ]++)"'
_CLIENT = (
    r"[0-9a-f.:]++(?= - )"  # the usual case, and the quickest
    rf"|(?:{PLAIN}|{_LIST}){{1,300}}?(?= - \S++ \[\d)"  # with a prefix, a host or a list
    rf'|(?:{_LIST}|-|[0-9a-f]*+[.:][0-9a-f.:]++)[^\["]{{0,200}}?(?= \[)'  # with no user
)
# With a port, an address after the agent is the upstream's.
_ADDRESS = r"(?:\d++(?:\.\d++){3}|[0-9a-f]*+:[0-9a-f]*+:[0-9a-f.:]++)"
_FORWARDED = rf'(?:(?<=")[^",]*+, ?|{_ADDRESS}, )*{_ADDRESS}(?="|\s|$)|(?<=")-(?="$)'
_TIME = r"[0-9][^\]]{9,44}+"
_AFTER_AGENT = rf'{QUOTED}" \d++ \S++(?: "{QUOTED}" "{QUOTED}")?+(?:"{QUOTED}"|[^"])*?'


def _client(before: str) -> str:
    """The last address before the time, after any that is a shipper's or the server's."""
    if lists := lists_in(before):
        return lists[-1]
    return re.sub(r"(?<=\D):\d+$", "", before.strip('" ').rpartition(" ")[2])


COMBINED = Log(
    rf"(?>(?P<ip>{_CLIENT})(?: - (?P<user>-|.{{0,200}}?)|)"
    rf' \[(?P<time>{_TIME})\] (?:"|(?:[^ "]++ ){{1,3}}"))'
    rf"(?=[^\]]*+$|(?!.*{ANOTHER}))",  # one request alone; the first branch only saves time
    [
        *groups("time", "user"),
        Field("ip", itemgetter("ip"), _client),
        *later(rf"{HTTP}?(?: (?P<status>\d{{3}})\b)?"),
        *later(rf'{QUOTED}" \d++ \S++ "(?P<referer>{QUOTED})" "(?P<agent>{QUOTED})"'),
        *later(rf'{_AFTER_AGENT} "?(?P<forwarded>{_FORWARDED})'),
        *later(rf"{_AFTER_AGENT} (?P<{UNNAMED_DURATION}>\d{{1,5}}\.\d{{3}})(?!\S| ms)"),
    ],
    sign=r'"[A-Z]+ \S',
)
