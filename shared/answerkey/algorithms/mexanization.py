"""MEXanization with a memoised minimum tree. O(n log^3 n) time at worst, O(n) memory.

To make `k`, walk from k - 1 down to 1, needing one copy of each value. Where a value falls
short by d, the missing copies must be made, so d more are needed of every smaller value. The
walk's cost is the number of elements used up, and `k` can be made when the prefix has that many.
docs/problems.md proves this, and the time bound.
"""

from answerkey import buffers

BLOCK_BITS = 4  # a leaf holds 16 values, which are quicker to scan than to search
SMALL_NEEDS = 8  # the needs whose cost below the target's block is remembered
SMALL_VALUE = 9  # if a case has no larger value, its walks are so short that the tree slows them
SMALL_ANSWERS = 40  # such a case stays below this, since each absent value doubles the cost


class MinimumTree:
    """The counts of one prefix, under a binary tree that lets a walk cross a range at once.

    Invariants:
    - `tallies[value]` is twice its count, plus 1 if it is marked. One array is quicker than two.
    - `least[node]` is at most the smallest count below the node. Counts only grow, so it stays
      true without updates, and a walk that enters the node raises it.
    - If `need_in[node]` is not 0, that need leaves the node as `need_out` at a cost of `toll`.
      It is the largest need to have crossed since the memo was last cleared: the only one that can
      meet more than log2(2n) shortfalls there.
    - `rest[need]`, unless it is -1, is the toll of all the blocks below `rest_block`, or a lower
      bound on it that is past the budget.
    - Each shortfall behind the last walk, `rest` or a node's memo is marked. Every node between
      it and that node has a memo too.
    """

    def __init__(self, reach: int) -> None:
        nodes = 4 * ((reach >> BLOCK_BITS) + 1)
        self.tallies = buffers.scratch(4 * (reach + 1)).cast("i")
        self.least = buffers.scratch(4 * nodes).cast("i")
        self.need_in = buffers.scratch(4 * nodes).cast("i")
        self.need_out = buffers.scratch(4 * nodes).cast("i")
        self.toll = buffers.scratch(4 * nodes).cast("i")
        self.rest = buffers.int64s(SMALL_NEEDS)
        self.reach = reach
        self.width = self.leaves = self.budget = self.rest_block = self.need = self.cost = 0

    def reset(self, size: int) -> None:
        """Empties the tree for a case of `size` elements."""
        self.width, self.budget = min(size, self.reach), size
        self.leaves, self.rest_block = 1, 0
        while self.leaves <= self.width >> BLOCK_BITS:
            self.leaves *= 2
        for value in range(self.width + 1):
            self.tallies[value] = 0
        for node in range(2 * self.leaves):
            self.least[node] = self.need_in[node] = 0

    def count(self, value: int) -> int:
        return self.tallies[value] >> 1

    def add(self, value: int) -> bool:
        """Returns whether the element may have lowered the cost of the last walk."""
        value = min(value, self.width)  # no walk reads that last count
        self.tallies[value] += 2
        if not self.tallies[value] & 1:
            return False
        self.tallies[value] -= 1
        block = value >> BLOCK_BITS
        if block < self.rest_block:
            self.rest_block = 0
        node = self.leaves + block
        while self.need_in[node]:
            self.need_in[node] = 0
            node >>= 1
        return True

    def walk(self, target: int) -> int:
        """The cost of making `target`, or a lower bound on it that is past the budget."""
        self.need, self.cost = 1, target
        block = target >> BLOCK_BITS
        self._scan(block << BLOCK_BITS, target)
        if block == 0 or self.cost > self.budget:
            return self.cost
        if block != self.rest_block:
            self.rest_block = block
            for need in range(SMALL_NEEDS):
                self.rest[need] = -1
        need, cost = self.need, self.cost
        if need >= SMALL_NEEDS:
            return self._cross_below(block, cost)
        if self.rest[need] < 0:  # from a cost of 0, so that it holds whatever comes before
            self.rest[need] = self._cross_below(block, 0)
        return cost + self.rest[need]

    def _cross_below(self, block: int, cost: int) -> int:
        self.cost, node = cost, self.leaves + block
        while node > 1 and self.cost <= self.budget:
            # Is there a range to the left, and may it fall short? One branch is easier to predict.
            if node & (self.least[node - 1] < self.need):
                self._cross(node - 1)
            node >>= 1
        return self.cost

    def _cross(self, node: int) -> None:
        """Walks down through all the values below `node`, or until the budget is spent."""
        need, cost = self.need, self.cost
        if self.need_in[node] == need:
            self.need = self.need_out[node]
            self.cost += self.toll[node]
            return
        if node >= self.leaves:
            low = (node - self.leaves) << BLOCK_BITS
            self.least[node] = self._scan(low, low + (1 << BLOCK_BITS))
        else:
            lower, upper = 2 * node, 2 * node + 1
            if self.least[upper] < self.need:
                self._cross(upper)
            if self.least[lower] < self.need and self.cost <= self.budget:
                self._cross(lower)
            self.least[node] = min(self.least[lower], self.least[upper])
        if self.cost <= self.budget and need > self.need_in[node]:
            self.need_in[node] = need
            self.need_out[node] = self.need
            self.toll[node] = self.cost - cost

    def _scan(self, low: int, stop: int) -> int:
        """Walks down one block, value by value. Returns a lower bound on its smallest count."""
        need, cost = self.need, self.cost
        least = self.budget
        for value in range(stop - 1, max(low, 2) - 1, -1):  # any element can become a 0 or a 1
            count = self.count(value)
            least = min(least, count)
            if count < need:
                self.tallies[value] |= 1
                missing = need - count
                need += missing
                cost += missing * (value - 1)
                if cost > self.budget:  # which also keeps the cost below 2^52
                    least = 0
                    break
        self.need, self.cost = need, cost
        return least


def _reach(values: memoryview, bounds: memoryview) -> int:
    """A number that no case can make. Counting only the values below it keeps the tree small.

    Each value that is absent doubles the need, and 28 doublings exceed any budget.
    """
    longest, bits, looked_at = 0, 0, 1 << 15  # flags this few stay in the nearest cache
    for index in range(1, len(bounds)):
        longest = max(longest, bounds[index] - bounds[index - 1])
    if longest < 4096:  # the tree is small anyway
        return longest + 1
    flags = bytearray(looked_at + 30)
    present = memoryview(flags)
    for index in range(len(values)):
        present[min(values[index], looked_at)] = True
        bits |= values[index]
    value = 0
    for _ in range(28):
        value = flags.index(0, value + 1)
    return value + 2 if value < looked_at else min(bits, longest) + 30


def _has_small_values(values: memoryview, start: int, stop: int) -> bool:
    index = start
    while index < stop and values[index] <= SMALL_VALUE:
        index += 1
    return index == stop


def _solve_by_walks(
    values: memoryview, start: int, stop: int, counts: memoryview, largest: memoryview
) -> None:
    """The plain walk for every check, with no branch on a count that could be mispredicted.

    Invariant: `best` can be made, as 2 can from any two elements. So the walk for `best + 1`
    costs at most twice the length, and needs no budget. It costs at least `cost`.
    """
    for value in range(SMALL_ANSWERS):
        counts[value] = 0
    counts[values[start]] = 1
    best, cost = 2, 0
    for index in range(start + 1, stop):
        counts[values[index]] += 1
        length = index - start + 1
        # A copy of v saves at most the 2^(v - 1) elements that would make it, less itself.
        cost -= (((1 << values[index]) - 1) >> 1) * (values[index] <= best)
        while cost <= length:
            need, cost = 1, best + 1
            for value in range(best, 1, -1):
                missing = max(need - counts[value], 0)
                need += missing
                cost += missing * (value - 1)
            if cost <= length:
                best, cost = best + 1, cost + 1  # the next number costs at least that
        largest[index] = best


def _solve_by_tree(
    values: memoryview, start: int, stop: int, tree: MinimumTree, largest: memoryview
) -> None:
    """Invariant: making `best` costs at most `enough`, and making `best + 1` at least `floor`."""
    tree.reset(stop - start)
    best, enough, floor = 0, 0, 1
    for index in range(start, stop):
        length = index - start + 1
        if tree.add(values[index]):
            floor = best + 1
        while floor <= length:
            if enough < length and tree.count(best):  # that copy is all that the next number adds
                best, enough, floor = best + 1, enough + 1, floor + 1
                continue
            floor = tree.walk(best + 1)
            if floor <= length:
                best, enough, floor = best + 1, floor, floor + 1
        largest[index] = best


def largest_leftovers(values: memoryview, bounds: memoryview) -> memoryview:
    """For each prefix of each case, the largest single number that can be left.

    Needs values >= 0, and cases of 1 to 2^25 elements.
    """
    answers = buffers.scratch(8 * len(values)).cast("q")
    largest = answers
    counts, tree = buffers.int32s(SMALL_ANSWERS), None
    for case in range(len(bounds) - 1):
        start, stop = bounds[case], bounds[case + 1]
        if _has_small_values(values, start, stop):
            _solve_by_walks(values, start, stop, counts, largest)
        else:
            if tree is None:
                tree = MinimumTree(_reach(values, bounds))
            _solve_by_tree(values, start, stop, tree, largest)
        largest[start] = max(values[start], 1)  # a lone element may be left as it is
    return answers
