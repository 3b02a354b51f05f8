"""Recognises the ways to write a time, and rewrites as ISO 8601 those that `stamps` cannot read."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

# Zones are in hours ahead of UTC. CST, IST and BST are left out, since each names several zones.
_ZONES = {"UT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3}
_ZONES |= {"JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
_ZONES |= {"WIB": 7, "HKT": 8, "SGT": 8, "AWST": 8, "SAST": 2}
_ZONES |= {"BRT": -3, "AKST": -9, "AKDT": -8, "HST": -10}
_ZONES |= {"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
_OFFSET = r"[-+]\d\d(?::?\d\d)?"
# Inside a line, only an offset that some place uses counts, so that a process ID does not.
_REAL_OFFSET = r"[-+](?:0\d|1[0-4])(?::?(?:00|30|45))?(?![-:]?\w|\.\d)"
ZONE = (
    rf"(?:UTC|GMT)[-+]\d\d?(?::?\d\d)?(?!\d)|{_REAL_OFFSET}|{_OFFSET}$"
    rf"|(?:UTC|GMT|Z|{'|'.join(_ZONES)})(?!\w|\.\d)"
)
AM_PM = r"[AaPp](?:[Mm]\b|\. ?[Mm]\.)"
_ZONE = rf"(?: ?(?P<zone>{ZONE}))?"
_CLOCK = (
    r"(?P<hour>\d\d?)(?P<rest>:\d\d:\d\d)(?!\d)(?P<fraction>[.:]\d++|,\d++(?!\.\d))?"
    rf"(?: ?(?P<half>{AM_PM}))?"
)
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_WEEKDAY = "(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_Y, _M, _D = r"(?P<year>\d{4})", f"(?P<month>{_MONTH})", r"(?P<day>\d\d?)"
# With `_` between them, a date and a clock are part of a file's name.
_THEN_CLOCK = rf"(?:[Tt:-]|,?[ \t]{{1,2}}(?:[-@] |at )?){_CLOCK}{_ZONE}"

# Each pattern is named by an example.
DATES = {
    "2026-03-01 10:00:00": re.compile(rf"{_Y}[-/.](?P<month>\d\d?)[-/.]{_D}{_THEN_CLOCK}"),
    "01/Mar/2026:10:00:00": re.compile(rf"{_D}[-/ ]{_M}[-/ ]{_Y}{_THEN_CLOCK}"),
    "Mar 1, 2026 10:00:00": re.compile(rf"{_M} {{1,2}}{_D},? {_Y}{_THEN_CLOCK}"),
    "Mar 1 10:00:00 2026": re.compile(
        rf"{_M} {{1,2}}{_D} {_CLOCK}{_ZONE} {_Y}(?![\w.:-])(?: (?P<last>{ZONE}))?"
    ),
    "20260301T100000": re.compile(rf"\d{{8}}T\d{{6}}(?:[.,]\d++)?(?:Z|{_OFFSET})?"),
}
ANY_DATE = re.sub(r"\?P<\w+>", "?:", "|".join(date.pattern for date in DATES.values()))
# An epoch time counts s, ms, us or ns since 1970. This matches those from 2001 to 2033.
EPOCH = re.compile(r"(?<![\w./-])1\d{9}(?:\d{3}){0,3}(?:\.\d++)?(?![\w./-])")
CLOCK = re.compile(r"(?<![\d.])\d\d?:\d\d(?!\d)|\d{8}T\d{4}")
NUMBER = re.compile(r"[-+]?\d[\d,]*(?:\.\d*)?(?:[eE][-+]?\d+)?")
PADDING = " \t\n\"'`[]"
_MAX_LENGTH = 80
_WEEKDAY_OR_ZONE_NAME = re.compile(rf"^{_WEEKDAY},? +|(?<=\d{{4}}) (?:[A-Z]{{3,4}}|\(.*\))$")
DATE_ONLY = rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ](?:\d\d?|{_MONTH})[-/. ](?:\d\d){{1,2}}"
_NO_YEAR = rf"(?:(?<!\d[ /-]){_MONTH} +\d\d?|^[IWEF]\d{{4}}|^\d\d-\d\d)"  # syslog, glog, logcat
_FAULTS = {
    r"(?<![\d./-])\d\d?[-/.]\d\d?[-/.]\d{2,4}(?![\d./-])": "does not say which is the day and "
    "which the month: write dates like 2026-03-01",
    rf"^(?:{DATE_ONLY})$": "has no time of day: name both columns, as in --column date,time",
    r"^[\d.,]++[eE][-+]?\d+$": "is in floating-point form and has lost digits: export it as text",
    r":\d\d[.,]\d{10}": "is finer than a nanosecond: round it",
    rf"{_NO_YEAR} \d\d:\d\d:\d\d(?!.{{0,16}} \d{{4}}$)": "has "
    "no year: log full dates, as RFC 5424 syslog and `journalctl -o short-iso-precise` do",
    r":\d\d[.,\d]* (?:CST|IST|BST)$": "has a zone whose name means several: write it like +05:30",
    r"^\d\d?:\d\d[\d:.,]*$": "has no date: name both columns, as in --column date,time",
}


def find_date(text: str | None) -> str | None:
    """Finds the first date that has a time of day."""
    match = re.search(ANY_DATE, text[:500]) if text else None
    return match[0] if match else None


def holds_time(line: str) -> bool:
    return bool(find_date(line) or EPOCH.search(line))


def respell(cell: str) -> str:
    """Returns the time in a spelling that `stamps` reads, or else the cell unchanged."""
    if len(cell) > _MAX_LENGTH:
        return cell
    if re.fullmatch(r"\d{4,},\d+", cell):
        return cell.replace(",", ".")
    bare = _WEEKDAY_OR_ZONE_NAME.sub("", cell) if re.search(r"^\D|[-+]\d{4} ", cell) else cell
    for pattern in DATES.values():
        if pattern.groups and (match := pattern.fullmatch(bare)):
            with suppress(ValueError):
                return _to_iso(match)
    return cell


def find_fault(text: str) -> str | None:
    """Says why the text is not a time, if the reason is a common one."""
    causes = (cause for pattern, cause in _FAULTS.items() if re.search(pattern, text[:200]))
    return next(causes, None)


def _to_iso(match: re.Match[str]) -> str:
    hour = int(match["hour"])
    fraction = match["fraction"] or ".0"
    zone = match["zone"] or match.groupdict().get("last") or ""
    # After a colon, 10:00:00:5 may be 5 ms or 500 ms.
    if (fraction[0] == ":" and len(fraction) != 4) or (match["half"] and hour > 12):
        raise ValueError(match[0])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"][0] in "Pp" else 0)
    zone = f"{_ZONES[zone]:+03}" if zone in _ZONES else re.sub(r"(?<=[-+])(?=\d\b)", "0", zone)
    day = _iso_date(match["year"], match["month"], match["day"])
    return f"{day}T{hour:02}{match['rest']}.{fraction[1:]}{zone}"


@lru_cache(1024)
def _iso_date(year: str, month: str, day: str) -> str:
    date_format = "%Y %m %d" if month.isdigit() else "%Y %b %d"
    return datetime.strptime(f"{year} {month[:3]} {day}", date_format).date().isoformat()
