import CoffeeBreak.Sweep

/-! The two sides, put together. The right side is the left one of the corridor in a mirror. -/

namespace CoffeeBreak

def mirror (n : Nat) (numbers : Nat → Nat) : Nat → Nat := fun room => numbers (n + 1 - room)

theorem settles_mirror {n room start plan} (low : 1 ≤ room) (high : room ≤ n) :
    Settles (mirror n start) (mirror n plan) room ↔ Settles start plan (n + 1 - room) := by
  grind [Settles, mirror]

/-- A room's answer is what it holds, plus what each side pushes into it. -/
theorem sum_of_sides_is_most (start : Corridor) {n i : Nat} (inside : i < n) :
    IsMost n start (i + 1) <|
      start (i + 1) + (sideOf start i).pushed + (sideOf (mirror n start) (n - 1 - i)).pushed := by
  obtain ⟨⟨left, leftSettles, _, _⟩, leftLeast⟩ := one_pass_a_side start i
  obtain ⟨⟨right, rightSettles, _, _⟩, rightLeast⟩ := one_pass_a_side (mirror n start) (n - 1 - i)
  let plan : Topples := fun room => if room ≤ i then left room else mirror n right room
  have settles : SettlesOthers n start (i + 1) plan := by
    intro room _ _ _
    have := leftSettles room
    have := rightSettles (n + 1 - room)
    by_cases room ≤ i <;> grind [Settles, mirror]
  have most := @fun students =>
    target_is_best_left_alone (students := students) settles (by omega) inside
  rw [show plan (i + 1 - 1) = left i by simp [plan],
    show plan (i + 1 + 1) = right (n - 1 - i) by grind [mirror]] at most
  obtain ⟨students, topples, reaches, gives, alone, settled⟩ := others_can_be_settled settles
  refine ⟨⟨students, reaches, ?_⟩, by grind⟩
  have := leftLeast topples (fun room low _ => settled room low (by omega) (by omega)) alone
  have := rightLeast (mirror n topples)
    (fun room low _ => (settles_mirror low (by omega)).mpr <|
      settled _ (by omega) (by omega) (by omega))
    (by grind [mirror])
  have := gives (i + 1) (by omega) inside
  have := most _ reaches
  grind [mirror]

theorem sweep_spec {rooms : List Nat} {start : Corridor} {i : Nat}
    (given : ∀ i < rooms.length, start (i + 1) = rooms[i]!) (inside : i ≤ rooms.length) :
    (sweep rooms)[i]! = (sideOf start i).pushed := by
  suffices (rooms.take i).foldl Side.settle {} = sideOf start i by
    simp [sweep, List.getElem?_scanl, inside, this]
  induction i with
  | zero => rfl
  | succ i ih =>
    rw [List.take_succ_eq_append_getElem inside, List.foldl_append, ih (by omega), sideOf,
      given i inside, getElem!_pos rooms i inside]
    rfl

theorem solve_is_answer (rooms : List Nat) : IsAnswer rooms (solve rooms) := by
  refine ⟨by simp [solve], fun start given i inside => ?_⟩
  have backwards : ∀ i < rooms.reverse.length,
      mirror rooms.length start (i + 1) = rooms.reverse[i]! := fun i _ => by
    have := given (rooms.length - 1 - i)
    grind [mirror]
  have most := sum_of_sides_is_most start inside
  rw [← sweep_spec given (by omega), ← sweep_spec backwards (by simp; omega), given i inside] at most
  simpa [solve, inside] using most

end CoffeeBreak
