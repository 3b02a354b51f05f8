/-! The walk over a tree that keeps each range's smallest count, and remembers one crossing. -/

namespace Mexanization

/-- A walk through a range of values: the need before and after it, and what it added to the cost.
A need of 0 crosses any range for nothing, so the default serves as an empty memo. -/
structure Crossing where
  needIn : Nat := 0
  needOut : Nat := 0
  toll : Nat := 0

/-- The counts of the values from `low` up to, and without, `high`. The caller keeps those two. -/
inductive Tree
  | leaf (count : Nat)
  | node (least : Nat) (memo : Crossing) (lower upper : Tree)

def Tree.least : Tree → Nat
  | leaf count => count
  | node least .. => least

def Tree.empty (low high : Nat) : Tree :=
  if high ≤ low + 1 then leaf 0
  else node 0 {} (empty low ((low + high) / 2)) (empty ((low + high) / 2) high)
termination_by high - low

def Tree.add (value low high : Nat) : Tree → Tree
  | leaf count => leaf (count + if value = low then 1 else 0)
  | node _ _ lower upper =>
    let middle := (low + high) / 2
    if value < middle then join (lower.add value low middle) upper
    else join lower (upper.add value middle high)
where join (lower upper : Tree) := node (min lower.least upper.least) {} lower upper

/-- Walks down the tree's values below `stop`, and gives up with `none` once the toll passes
`budget`. It also returns the tree, with what that has learnt. -/
def Tree.cross (stop low high need budget : Nat) (tree : Tree) : Tree × Option Crossing :=
  if stop ≤ low ∨ need ≤ tree.least then (tree, some ⟨need, need, 0⟩)
  else match tree with
  | leaf count =>
    let toll := (need - count) * (low - 1)
    (tree, if toll ≤ budget then some ⟨need, need + (need - count), toll⟩ else none)
  | node least memo lower upper =>
    if high ≤ stop ∧ memo.needIn = need then (tree, some memo)
    else match upper.cross stop ((low + high) / 2) high need budget with
    | (upper, none) => (node least memo lower upper, none)
    | (upper, some first) =>
      match lower.cross stop low ((low + high) / 2) first.needOut (budget - first.toll) with
      | (lower, none) => (node least memo lower upper, none)
      | (lower, some second) =>
        let both := ⟨need, second.needOut, first.toll + second.toll⟩
        (node least (if high ≤ stop ∧ memo.needIn < need then both else memo) lower upper, both)

/-- Raises `best` for as long as `length` elements can make the next number. -/
def climb (size length best : Nat) (tree : Tree) : Tree × Nat :=
  if length ≤ best then (tree, best)
  else match tree.cross (best + 1) 0 size 1 (length - (best + 1)) with
  | (tree, none) => (tree, best)
  | (tree, some walk) =>
    if best + 1 + walk.toll ≤ length then climb size length (best + 1) tree else (tree, best)
termination_by length - best

structure Progress where
  tree : Tree
  best : Nat := 0
  answers : Array Nat := #[]

/-- The answers never fall after the first, so each prefix starts from the one before it. -/
def Progress.add (size : Nat) : Progress → Nat → Progress
  | ⟨tree, best, answers⟩, value =>
    let (tree, best) := climb size (answers.size + 1) best (tree.add value 0 size)
    ⟨tree, best, answers.push (if answers.size = 0 then max value 1 else best)⟩

def solve (array : List Nat) : List Nat :=
  let size := array.length + 1
  (array.foldl (Progress.add size) { tree := .empty 0 size }).answers.toList

end Mexanization
