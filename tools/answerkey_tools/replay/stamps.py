"""Reads one timestamp a line as nanoseconds since 1970, in integers throughout.

Every step advances `position` along the line, and clears `valid` if the text does not match.
"""

from answerkey import buffers

# These bits record which kinds of timestamp a text held.
NUMBER, ZONED, NAIVE = 1, 2, 4
BY_LENGTH = -1  # With this unit, 10, 13, 16 or 19 digits count s, ms, us or ns.
_MONTHS = b"janfebmaraprmayjunjulaugsepoctnovdec"


class TimestampReader:
    """`unit` is what a bare number counts, in nanoseconds, or 0 to refuse bare numbers.

    `kinds` has the kind of the times that were read before, which later times must share.
    """

    def __init__(self, unit: int, kinds: int = 0) -> None:
        self.unit, self.kinds, self.largest = unit, kinds, buffers.LARGEST
        self.text = self.months = memoryview(_MONTHS)
        self.position, self.valid = 0, True

    def read(self, text: memoryview, times: memoryview) -> tuple[int, int]:
        """Returns how many times were read, and the offset of the first invalid line or -1.

        Needs text that ends with a line break, and room in `times` for every line.
        """
        self.text, self.position, count = text, 0, 0
        while self.position < len(text):
            start, kinds, self.valid = self.position, self.kinds, True
            self._skip_padding()
            if self._take(ord("\n")):
                continue
            times[count] = self._timestamp()
            self._skip_padding()
            mixed = self.kinds & (self.kinds - 1)
            if not self.valid or mixed or not self._take(ord("\n")):
                self.kinds = kinds  # the line may be skipped
                return count, start
            count += 1
        return count, -1

    def has_no_zone(self) -> bool:
        return self.kinds == NAIVE

    def _timestamp(self) -> int:
        start = self.position
        length = self._count_digits()
        separator = self.text[start + length]
        if length == 4 and (separator == ord("-") or separator == ord("/")):
            year = self._digits(4)
            self._expect(separator)
            month = self._digits(2)
            self._expect(separator)
            days = self._days(year, month, self._digits(2))
            self.valid &= self._take_letter(ord("t")) or self._take(ord(" "))
        elif length == 8 and separator == ord("T"):
            year = self._digits(4)
            month = self._digits(2)
            days = self._days(year, month, self._digits(2))
            self._expect(separator)
        elif length == 2 and separator == ord("/"):
            day = self._digits(2)
            self._expect(separator)
            month = self._month()
            self._expect(separator)
            days = self._days(self._digits(4), month, day)
            self.valid &= self._take(ord(":")) or self._take(ord(" "))
        else:
            return self._epoch(length)
        return self._time_on(days)

    def _time_on(self, days: int) -> int:
        hour = self._digits(min(max(self._count_digits(), 1), 2))  # spreadsheets write 9:05
        colons = self._take(ord(":"))
        minute = self._digits(2)
        second = fraction = 0
        if self._take(ord(":")) if colons else self._count_digits():
            second = self._digits(2)
            if self._take(ord(".")) or self._take(ord(",")):
                fraction = self._fraction(1_000_000_000)
        midnight = hour == 24 and minute + second + fraction == 0
        self.valid &= (hour < 24 or midnight) and minute < 60 and second <= 60
        seconds = ((days * 24 + hour) * 60 + minute - self._offset()) * 60 + second
        return self._scaled(seconds, 1_000_000_000, fraction)

    def _offset(self) -> int:
        """Reads the zone, as minutes ahead of UTC. A time with no zone is taken to be UTC."""
        self._take(ord(" "))
        zoned, minutes = self._take_utc(), 0
        behind = self._take(ord("-"))
        if behind or self._take(ord("+")):
            zoned, hours = True, self._digits(2)
            if self._take(ord(":")) or self._count_digits():
                minutes = self._digits(2)
            self.valid &= hours < 24 and minutes < 60
            minutes += 60 * hours
        self.kinds |= ZONED if zoned else NAIVE
        return -minutes if behind else minutes

    def _take_utc(self) -> bool:
        if self._take_letter(ord("u")):
            self.valid &= self._take_letter(ord("t")) and self._take_letter(ord("c"))
        elif self._take_letter(ord("g")):
            self.valid &= self._take_letter(ord("m")) and self._take_letter(ord("t"))
        else:
            return self._take_letter(ord("z"))
        return True

    def _epoch(self, length: int) -> int:
        unit, kind = self.unit, NUMBER
        if unit < 0 and length >= 10 and length % 3 == 1:
            unit, kind = 1, ZONED
            for _ in range(length, 19):
                unit *= 10
        self.valid &= unit > 0 and 0 < length <= 19
        if not self.valid:
            return 0
        self.kinds |= kind
        whole = self._digits(length - 1)
        whole = self._scaled(whole, 10, self._digits(1))
        fraction = self._fraction(unit) if self._take(ord(".")) else 0
        return self._scaled(whole, unit, fraction)

    def _fraction(self, unit: int) -> int:
        """Reads the digits after a point, as nanoseconds. Finer digits must be zeros."""
        length, nanoseconds = self._count_digits(), 0
        self.valid &= length > 0
        for _ in range(length):
            digit = self._digits(1)
            unit //= 10
            self.valid &= unit > 0 or digit == 0
            nanoseconds += digit * unit
        return nanoseconds

    def _scaled(self, whole: int, unit: int, rest: int) -> int:
        self.valid &= 0 <= whole <= (self.largest - rest) // unit
        return whole * unit + rest if self.valid else 0

    def _days(self, year: int, month: int, day: int) -> int:
        """Returns the days since 1970. Years start in March here, to put the leap day last."""
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        longest = 28 + leap if month == 2 else 30 + (month + month // 8) % 2
        self.valid &= year > 0 and 1 <= month <= 12 and 1 <= day <= longest
        if month < 3:
            year, month = year - 1, month + 12
        leap_days = year // 4 - year // 100 + year // 400
        return 365 * year + leap_days + (153 * (month - 3) + 2) // 5 + day - 719_469

    def _month(self) -> int:
        start = self.position
        for month in range(12):
            self.position, letters = start, 0
            while letters < 3 and self._take_letter(self.months[3 * month + letters]):
                letters += 1
            if letters == 3:
                return month + 1
        return 0

    def _digits(self, length: int) -> int:
        value = 0
        for _ in range(length):
            digit = self.text[self.position] - ord("0")
            if not 0 <= digit <= 9:
                self.valid = False
                break
            value = 10 * value + digit
            self.position += 1
        return value

    def _count_digits(self) -> int:
        stop = self.position
        while ord("0") <= self.text[stop] <= ord("9"):
            stop += 1
        return stop - self.position

    def _take(self, byte: int) -> bool:
        matches = self.text[self.position] == byte
        self.position += matches
        return matches

    def _take_letter(self, lower: int) -> bool:
        return self._take(lower) or self._take(lower - 32)

    def _expect(self, byte: int) -> None:
        self.valid &= self._take(byte)

    def _skip_padding(self) -> None:
        while self.text[self.position] in b" \t\"'`[]":
            self.position += 1
