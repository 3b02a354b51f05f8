/-! One pass a side, with a stack of the empty rooms. -/

namespace CoffeeBreak

/-- Rooms 1 to `length`, once each holds 0 or 1. One that holds 0 is a gap, and so is room 0. -/
structure Side where
  length : Nat := 0
  /-- The gap that is nearest to the last room. -/
  gap : Nat := 0
  /-- The other gaps, nearest first. -/
  gaps : List Nat := []
  /-- How many students were pushed out into the next room. -/
  pushed : Nat := 0

/-- The nearest gap has been moved on to `gap`. Each time that it passes the last room, a student
stays to fill it, and the next gap takes the steps left. The last gap goes round and round. -/
def fill (length gap pushed : Nat) : List Nat → Side
  | [] => ⟨length, gap % (length + 1), [], pushed - gap / (length + 1)⟩
  | next :: gaps =>
    if gap ≤ length then ⟨length, gap, next :: gaps, pushed⟩
    else fill length (next + (gap - length - 1)) (pushed - 1) gaps

/-- Takes in the next room. Once that is full, each student moves the gap one step closer. -/
def Side.settle (side : Side) (students : Nat) : Side :=
  match students + side.pushed with
  | 0 => ⟨side.length + 1, side.length + 1, side.gap :: side.gaps, 0⟩
  | extra + 1 => fill (side.length + 1) (side.gap + extra) extra side.gaps

/-- What the first 0, 1, 2, … rooms push out. -/
def sweep (rooms : List Nat) : Array Nat :=
  ((rooms.scanl Side.settle {}).map Side.pushed).toArray

/-- What each room holds, plus what each side pushes into it. -/
def solve (rooms : List Nat) : List Nat :=
  let (left, right, n) := (sweep rooms, sweep rooms.reverse, rooms.length)
  rooms.mapIdx fun i students => students + left[i]! + right[n - 1 - i]!

end CoffeeBreak
