"""MEXanization, by a plain algorithm and then its shortcuts. O(n log^3 n) time, O(n) memory.

A number's *cost* is how many elements it takes to make, and a prefix can make it when it has that
many [leaves_iff_cost_le]. Costs rise with the number [cost_rises], and never with a new element
[cost_never_rises_with_a_copy]. So each prefix *climbs*: it starts from the previous answer, and
moves up for as long as it can pay for the next number.

A *walk* finds a number's cost by going down through the smaller values. Its *need* is how many
copies of the current value it requires, and a value with fewer copies is a *shortfall*.

A name in brackets is a theorem in proofs/Mexanization. The time bound is argued in
docs/reference/problems.md.
"""

from answerkey import buffers

SMALL_VALUE = 9  # with no larger value, walks are so short that a tree would slow them
# Each absent value doubles the cost [absent_values_double_the_cost], and n is at most 2^25.
MOST_ABSENT = 25
SMALL_ANSWER = SMALL_VALUE + 1 + MOST_ABSENT  # the largest answer that small values can make

BLOCK_BITS = 5  # a leaf holds 32 values, which are quicker to scan than to search
SMALL_NEEDS = 8  # most walks leave the target's block with a need below this
FIRST_WIDTH = 2**15  # few answers are larger, and this many counts fit in the processor's cache
UNKNOWN = -1

# A value's *tally* holds a flag and a count, since one array is quicker than two.
FELL_SHORT = 1  # set when a walk finds too few copies of the value, and cleared by its next copy
ONE_COPY = 2


def _plain_walk(counts: memoryview, target: int) -> int:
    """The cost of `target`, which is made from one of each smaller value [cost_is_elements_used].

    A copy that is missing is made in the same way, so it adds to the need for all smaller values.
    """
    need, used = 1, 0
    for value in range(target - 1, 1, -1):
        found = min(counts[value], need)
        used += found
        need += need - found
    return used + 2 * need  # any element can become a 0 or a 1


def _climb_plainly(values: memoryview, bounds: memoryview, largest: memoryview) -> None:
    """Invariant: `best` can be made, and `best + 1` costs at least `next_cost`."""
    counts = buffers.int32s(SMALL_ANSWER + 1)
    for case in range(len(bounds) - 1):
        start, stop = bounds[case], bounds[case + 1]
        for value in range(len(counts)):
            counts[value] = 0
        counts[values[start]] = 1
        best, next_cost = 2, 0  # any two elements make 2
        for index in range(start + 1, stop):
            length, value = index - start + 1, values[index]
            counts[value] += 1
            # Shortcut: a copy of v saves at most 2^(v - 1) - 1 elements [copy_saves_at_most], and
            # none on a number up to v [copy_past_target_saves_nothing].
            next_cost -= (((1 << value) - 1) >> 1) * (value <= best)
            while next_cost <= length:
                next_cost = _plain_walk(counts, best + 1)
                if next_cost <= length:
                    best, next_cost = best + 1, next_cost + 1
            largest[index] = best


class MinimumTree:
    """The counts of one prefix, under a binary tree that lets a walk cross a range at once.

    `_scan` is the plain walk, and each method after it adds a shortcut. A walk keeps its `need` and
    `cost` here, and may give up once the cost is past `budget`, the length of the whole case. A
    *block* is the values of one leaf. The amount that a range adds to the cost is its *toll*.
    """

    def __init__(self, longest: int) -> None:
        nodes = 4 * ((longest >> BLOCK_BITS) + 1)
        self.tallies = buffers.scratch(4 * (longest + 1)).cast("I")
        self.least = buffers.scratch(4 * nodes).cast("i")
        self.need_in = buffers.scratch(4 * nodes).cast("i")
        self.need_out = buffers.scratch(4 * nodes).cast("i")
        self.toll = buffers.scratch(4 * nodes).cast("i")
        self.rest_toll = buffers.int64s(SMALL_NEEDS)
        self.width = self.leaves = self.budget = self.rest_block = self.need = self.cost = 0

    def reset(self, width: int, budget: int) -> None:
        """Empties the tree, which will count the values below `width`."""
        self.width, self.budget = width, budget
        self.leaves, self.rest_block = 1, 0
        while self.leaves <= width >> BLOCK_BITS:
            self.leaves *= 2
        for value in range(width + 1):
            self.tallies[value] = 0
        for node in range(2 * self.leaves):
            self.least[node] = self.need_in[node] = 0

    def count(self, value: int) -> int:
        return self.tallies[value] // ONE_COPY

    def flag(self, value: int) -> None:
        self.tallies[value] |= FELL_SHORT

    def _scan(self, low: int, stop: int) -> int:
        """The plain walk down one block. Returns a lower bound on the block's smallest count.

        It reaches the same cost by another sum, so that most values can be skipped: the cost
        starts with one element for each value, and only a shortfall adds to it.
        """
        need, cost, least = self.need, self.cost, self.budget
        for value in range(stop - 1, max(low, 2) - 1, -1):
            count = self.count(value)
            least = min(least, count)
            if count < need:
                self.flag(value)
                missing = need - count
                need += missing
                cost += missing * (value - 1)
                if cost > self.budget:  # which also keeps the cost below 2^52
                    least = 0  # the lower counts were not seen
                    break
        self.need, self.cost = need, cost
        return least

    def _descend(self, node: int) -> None:
        """Shortcut: skip a half in which no count is short [range_without_shortfall_is_skipped].

        `least[node]` is at most the smallest count below the node. Counts only grow, so that stays
        true without updates, and a walk that enters the node raises it.
        """
        if node >= self.leaves:
            low = (node - self.leaves) << BLOCK_BITS
            self.least[node] = self._scan(low, low + (1 << BLOCK_BITS))
            return
        lower, upper = 2 * node, 2 * node + 1
        if self.least[upper] < self.need:
            self._cross(upper)
        if self.least[lower] < self.need and self.cost <= self.budget:
            self._cross(lower)
        self.least[node] = min(self.least[lower], self.least[upper])

    def _cross(self, node: int) -> None:
        """Walks through a node's range. Shortcut: the result is memoised [memo_stays_true].

        A node's memo is the need on entry (`need_in`, or 0 for no memo), the need on exit
        (`need_out`) and the `toll`. It is kept for the largest need that crossed within the budget,
        since only that need can meet more than log2(2n) shortfalls in the range.
        """
        need, cost = self.need, self.cost
        if self.need_in[node] == need:
            self.need = self.need_out[node]
            self.cost += self.toll[node]
            return
        self._descend(node)
        if self.cost <= self.budget and need > self.need_in[node]:
            self.need_in[node] = need
            self.need_out[node] = self.need
            self.toll[node] = self.cost - cost

    def _cross_below(self, block: int, cost: int) -> int:
        """Adds to `cost` the tolls of the nodes that cover all lower blocks [crossings_join]."""
        self.cost, node = cost, self.leaves + block
        while node & (node - 1):  # a level starts at a power of 2
            # An odd node has a sibling below it. `&` tests both with one branch, not two.
            if node & (self.least[node - 1] < self.need):
                self._cross(node - 1)
                if self.cost > self.budget:
                    break
            node >>= 1
        return self.cost

    def walk(self, target: int) -> int:
        """The cost of `target`, or a lower bound on it that is past the budget.

        Shortcut: walks that start in one block all cross the same lower blocks. `rest_toll[need]`
        remembers the toll of the blocks below `rest_block`, as a node's memo would.
        """
        self.need, self.cost = 1, target
        block = target >> BLOCK_BITS
        self._scan(block << BLOCK_BITS, target)
        need, cost = self.need, self.cost
        if block == 0 or cost > self.budget:
            return cost
        if need >= SMALL_NEEDS:
            return self._cross_below(block, cost)
        if block != self.rest_block:
            self.rest_block = block
            for other in range(SMALL_NEEDS):
                self.rest_toll[other] = UNKNOWN
        if self.rest_toll[need] == UNKNOWN:
            self.rest_toll[need] = self._cross_below(block, 0)
        return cost + self.rest_toll[need]

    def add(self, value: int) -> bool:
        """Counts an element, and returns whether any walk so far might now cost less.

        Shortcut: a copy of a value that did not fall short changes no walk
        [spare_copy_changes_nothing] and no memo [spare_copy_keeps_memo]. Otherwise the memos that
        the copy can change are discarded. They lie on an unbroken path up from the value's leaf.
        """
        value = min(value, self.width)  # larger values share a last count, which no walk reads
        self.tallies[value] += ONE_COPY
        if not self.tallies[value] & FELL_SHORT:
            return False
        self.tallies[value] -= FELL_SHORT
        block = value >> BLOCK_BITS
        if block < self.rest_block:
            self.rest_block = 0
        node = self.leaves + block
        while self.need_in[node]:
            self.need_in[node] = 0
            node >>= 1
        return True


def _climb_by_tree(values: memoryview, bounds: memoryview, largest: memoryview) -> None:
    """Invariant: `best` costs `least_cost` to `most_cost`, and `best + 1` at least `next_cost`.

    A walk is needed only when these bounds leave it open whether the prefix can pay.
    """
    longest = 0
    for case in range(len(bounds) - 1):
        longest = max(longest, bounds[case + 1] - bounds[case])
    tree = MinimumTree(longest)
    for case in range(len(bounds) - 1):
        start, stop = bounds[case], bounds[case + 1]
        size = stop - start
        tree.reset(min(size, FIRST_WIDTH), size)
        best = least_cost = most_cost = next_cost = 0
        for index in range(start, stop):
            length = index - start + 1
            if tree.add(values[index]):
                # Only a smaller value can lower the cost of `best`, and never to below `best`.
                least_cost = best if values[index] < best else least_cost
                next_cost = least_cost + 1
            while next_cost <= length:
                if most_cost < length and best < tree.width and tree.count(best):
                    # Shortcut: `best + 1` takes only one more element [copy_of_target_adds_one].
                    best, least_cost, most_cost = best + 1, least_cost + 1, most_cost + 1
                    next_cost = least_cost + 1
                elif best == tree.width:  # count again, with the values that were left out
                    tree.reset(size, size)
                    for seen in range(start, index + 1):
                        tree.add(values[seen])
                    least_cost, most_cost = best, size  # unknown, until the next walk
                elif 2 * least_cost > length and not tree.count(best):
                    # Shortcut: `best` must be made twice [absent_target_doubles_the_cost].
                    tree.flag(best)  # so that a copy of it lifts this bound
                    next_cost = 2 * least_cost
                else:
                    next_cost = tree.walk(best + 1)
                    if next_cost <= length:
                        best, least_cost, most_cost = best + 1, next_cost, next_cost
                        next_cost += 1
            largest[index] = best


def largest_leftovers(values: memoryview, bounds: memoryview) -> memoryview:
    """For each prefix of each case, the largest single number that can be left.

    Needs values >= 0, and cases of 1 to 2^25 elements.
    """
    answers = buffers.scratch(8 * len(values)).cast("q")
    largest, small = answers, 0
    while small < len(values) and values[small] <= SMALL_VALUE:
        small += 1
    if small == len(values):
        _climb_plainly(values, bounds, largest)
    else:
        _climb_by_tree(values, bounds, largest)
    for case in range(len(bounds) - 1):
        largest[bounds[case]] = max(values[bounds[case]], 1)  # [lone_element_stays]
    return answers
