"""HAProxy's HTTP and TCP logs. The time is when it accepted the request.

haproxy[42]: 192.0.2.1:40000 [01/Mar/2026:10:00:00.250] web app/one 0/0/1/9/10 200 512 ...
"""

from answerkey_tools.replay.formats.log import HTTP, PREFIX, Log, groups, later

HAPROXY = Log(
    rf"{PREFIX}(?<!\S)(?P<ip>[\da-f.:]+):\d++ \[(?P<time>\d\d/\w++/\d{{4}}:[\d:]{{8}}\.\d{{3}})\] "
    r"(?!\S+: )",  # as in `web/1: SSL handshake failure`
    [
        *groups("time", "ip"),
        *later(r"\S++ \S++ \S++ (?P<status>\d{3}|-1) \S++ \S++ "),
        *later(rf'[^"]*+"{HTTP}?'),
        *later(r'[^"{]*+\{(?:[^|}]*+\|)*?(?P<forwarded>[0-9a-f]++[.:][0-9a-f.:, ]++)[|}]'),
    ],
    is_proxy=True,
)
