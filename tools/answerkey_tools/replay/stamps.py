"""Reads one timestamp a line as nanoseconds since 1970, in integers throughout.

Every step moves a cursor over the line, and clears `sound` if the text is not as it must be.
"""

from answerkey import buffers

# What kinds of timestamp a text held, as bits.
NUMBER, ZONED, NAIVE = 1, 2, 4
BY_LENGTH = -1  # a unit: 10, 13, 16 or 19 digits are seconds, milli-, micro- or nanoseconds
_MONTHS = b"janfebmaraprmayjunjulaugsepoctnovdec"


class TimestampReader:
    """`unit` is the nanoseconds in a bare number's 1, or 0 if bare numbers are refused.

    `kinds` are those of the times read before, which later ones must share.
    """

    def __init__(self, unit: int, kinds: int = 0) -> None:
        self.unit, self.kinds, self.largest = unit, kinds, buffers.LARGEST
        self.text = self.months = memoryview(_MONTHS)
        self.at, self.sound = 0, True

    def read(self, text: memoryview, times: memoryview) -> tuple[int, int]:
        """Returns how many times it read, and -1 or the offset of the first line that is none.

        Needs text that ends with a line break, and room in `times` for every line.
        """
        self.text, self.at, count = text, 0, 0
        while self.at < len(text):
            start, kinds, self.sound = self.at, self.kinds, True
            self._skip_padding()
            if self._take(ord("\n")):
                continue
            times[count] = self._timestamp()
            self._skip_padding()
            mixed = self.kinds & (self.kinds - 1)
            if not self.sound or mixed or not self._take(ord("\n")):
                self.kinds = kinds  # the line may be skipped
                return count, start
            count += 1
        return count, -1

    def has_no_zone(self) -> bool:
        return self.kinds == NAIVE

    def _timestamp(self) -> int:
        start = self.at
        length = self._count_digits()
        mark = self.text[start + length]
        if length == 4 and (mark == ord("-") or mark == ord("/")):
            year = self._digits(4)
            self._need(mark)
            month = self._digits(2)
            self._need(mark)
            days = self._days(year, month, self._digits(2))
            self.sound &= self._take_letter(ord("t")) or self._take(ord(" "))
        elif length == 8 and mark == ord("T"):
            year = self._digits(4)
            month = self._digits(2)
            days = self._days(year, month, self._digits(2))
            self._need(mark)
        elif length == 2 and mark == ord("/"):
            day = self._digits(2)
            self._need(mark)
            month = self._month()
            self._need(mark)
            days = self._days(self._digits(4), month, day)
            self.sound &= self._take(ord(":")) or self._take(ord(" "))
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
        self.sound &= (hour < 24 or midnight) and minute < 60 and second <= 60
        seconds = ((days * 24 + hour) * 60 + minute - self._offset()) * 60 + second
        return self._scaled(seconds, 1_000_000_000, fraction)

    def _offset(self) -> int:
        """The minutes ahead of UTC. A time with no zone is taken to be UTC."""
        self._take(ord(" "))
        zoned, minutes = self._take_utc(), 0
        behind = self._take(ord("-"))
        if behind or self._take(ord("+")):
            zoned, hours = True, self._digits(2)
            if self._take(ord(":")) or self._count_digits():
                minutes = self._digits(2)
            self.sound &= hours < 24 and minutes < 60
            minutes += 60 * hours
        self.kinds |= ZONED if zoned else NAIVE
        return -minutes if behind else minutes

    def _take_utc(self) -> bool:
        if self._take_letter(ord("u")):
            self.sound &= self._take_letter(ord("t")) and self._take_letter(ord("c"))
        elif self._take_letter(ord("g")):
            self.sound &= self._take_letter(ord("m")) and self._take_letter(ord("t"))
        else:
            return self._take_letter(ord("z"))
        return True

    def _epoch(self, length: int) -> int:
        unit, kind = self.unit, NUMBER
        if unit < 0 and length >= 10 and length % 3 == 1:
            unit, kind = 1, ZONED
            for _ in range(length, 19):
                unit *= 10
        self.sound &= unit > 0 and 0 < length <= 19
        if not self.sound:
            return 0
        self.kinds |= kind
        whole = self._digits(length - 1)
        whole = self._scaled(whole, 10, self._digits(1))
        fraction = self._fraction(unit) if self._take(ord(".")) else 0
        return self._scaled(whole, unit, fraction)

    def _fraction(self, unit: int) -> int:
        """The digits after a point, in nanoseconds. Any that are finer must be zeros."""
        length, nanoseconds = self._count_digits(), 0
        self.sound &= length > 0
        for _ in range(length):
            digit = self._digits(1)
            unit //= 10
            self.sound &= unit > 0 or digit == 0
            nanoseconds += digit * unit
        return nanoseconds

    def _scaled(self, whole: int, unit: int, rest: int) -> int:
        self.sound &= 0 <= whole <= (self.largest - rest) // unit
        return whole * unit + rest if self.sound else 0

    def _days(self, year: int, month: int, day: int) -> int:
        """Days since 1970. Years are counted from March, which puts the leap day last."""
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        longest = 28 + leap if month == 2 else 30 + (month + month // 8) % 2
        self.sound &= year > 0 and 1 <= month <= 12 and 1 <= day <= longest
        if month < 3:
            year, month = year - 1, month + 12
        leap_days = year // 4 - year // 100 + year // 400
        return 365 * year + leap_days + (153 * (month - 3) + 2) // 5 + day - 719_469

    def _month(self) -> int:
        start = self.at
        for month in range(12):
            self.at, letters = start, 0
            while letters < 3 and self._take_letter(self.months[3 * month + letters]):
                letters += 1
            if letters == 3:
                return month + 1
        return 0

    def _digits(self, length: int) -> int:
        value = 0
        for _ in range(length):
            digit = self.text[self.at] - ord("0")
            if not 0 <= digit <= 9:
                self.sound = False
                break
            value = 10 * value + digit
            self.at += 1
        return value

    def _count_digits(self) -> int:
        stop = self.at
        while ord("0") <= self.text[stop] <= ord("9"):
            stop += 1
        return stop - self.at

    def _take(self, byte: int) -> bool:
        found = self.text[self.at] == byte
        self.at += found
        return found

    def _take_letter(self, lower: int) -> bool:
        return self._take(lower) or self._take(lower - 32)

    def _need(self, byte: int) -> None:
        self.sound &= self._take(byte)

    def _skip_padding(self) -> None:
        while self.text[self.at] in b" \t\"'`[]":
            self.at += 1
