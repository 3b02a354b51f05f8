"""Rails, which writes several lines for a request. The first is the arrival.

Started GET "/a" for 192.0.2.1 at 2026-03-01 10:00:00 +0000
"""

from answerkey_tools.replay.formats.log import PREFIX, Log, groups

RAILS = Log(
    rf'{PREFIX}Started (?P<method>[A-Z]++) "(?P<url>.*)" for (?P<ip>\S++) '
    r"at (?P<time>\d{4}-\S++ \S++(?: [-+]\d{4}| UTC)?)",
    groups("time", "ip", "method", "url"),
    is_chatty=True,
)
