/-!
# Coffee Break (Codeforces 2057H): the rules

Rooms 0 to n + 1 lie along a corridor. The teachers may switch off the light in any of rooms 1 to
n, as often as they like and in any order. For each of those rooms, what is the most students that
it can come to hold?

`/` rounds down, and `list[i]!` is a list's number at place `i`, counted from 0.
-/

namespace CoffeeBreak

/-- How many students each room holds. -/
abbrev Corridor := Nat → Nat

/-- Half of the room's students go to each neighbour. If their number is odd, one stays. -/
def switchOff (room : Nat) (students : Corridor) : Corridor := fun other =>
  if other = room then students room % 2
  else if other = room - 1 ∨ other = room + 1 then students other + students room / 2
  else students other

/-- What `start` can become: itself, and whatever one more switch makes of such a corridor. -/
inductive Reaches (n : Nat) (start : Corridor) : Corridor → Prop
  | itself : Reaches n start start
  | switch {students} (room : Nat) : Reaches n start students → 1 ≤ room → room ≤ n →
      Reaches n start (switchOff room students)

/-- The room can come to hold `most` students, and never holds more. -/
def IsMost (n : Nat) (start : Corridor) (room most : Nat) : Prop :=
  (∃ students, Reaches n start students ∧ students room = most) ∧
    ∀ students, Reaches n start students → students room ≤ most

/-- `rooms` lists rooms 1 to n. The answer must be right whatever rooms 0 and n + 1 hold. -/
def IsAnswer (rooms answer : List Nat) : Prop :=
  answer.length = rooms.length ∧
    ∀ start : Corridor, (∀ i < rooms.length, start (i + 1) = rooms[i]!) →
      ∀ i < rooms.length, IsMost rooms.length start (i + 1) answer[i]!

end CoffeeBreak
