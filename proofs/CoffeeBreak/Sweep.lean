import CoffeeBreak.Algorithm
import CoffeeBreak.Topples

/-! The stack of gaps tells how many students a settled side pushes out. -/

namespace CoffeeBreak

/-- How many students stay in rooms 1 to `length`, if their nearest gap is moved on to `gap`. -/
def stays (length gap : Nat) : List Nat → Nat
  | [] => gap / (length + 1)
  | next :: gaps => if gap ≤ length then 0 else 1 + stays length (next + (gap - length - 1)) gaps

/-- What the side has pushed out in all, once `more` students have entered its last room. -/
def Side.out (side : Side) (more : Nat) : Nat :=
  side.pushed + (more - stays side.length (side.gap + more) side.gaps)

def Side.GapsInside (side : Side) : Prop :=
  side.gap ≤ side.length ∧ ∀ gap ∈ side.gaps, gap ≤ side.length

variable {length : Nat} {gaps : List Nat}

theorem stays_le (inside : ∀ gap ∈ gaps, gap ≤ length) (gap : Nat) :
    stays length gap gaps ≤ gap - length := by
  induction gaps generalizing gap with
  | nil =>
    rw [stays, Nat.div_le_iff_le_mul (by omega), Nat.mul_succ]
    omega
  | cons next gaps ih =>
    have := inside next (by simp)
    have := ih (by grind) (next + (gap - length - 1))
    grind [stays]

/-- With one more room in the side, each student who stays needs the gap to move one more step. -/
theorem stays_longer (inside : ∀ gap ∈ gaps, gap ≤ length) (gap count : Nat) :
    count ≤ stays length gap gaps ↔ count ≤ stays (length + 1) (gap + count) gaps := by
  induction gaps generalizing gap count with
  | nil => simp only [stays, Nat.le_div_iff_mul_le (Nat.succ_pos _)]; grind
  | cons next gaps ih =>
    by_cases reached : gap ≤ length ∨ count = 0
    · have := @stays_le (length + 1) (next :: gaps) (by grind) (gap + count)
      grind [stays]
    · have := ih (by grind) (next + (gap - length - 1)) (count - 1)
      grind [stays]

theorem fill_spec (inside : ∀ gap ∈ gaps, gap ≤ length) (gap pushed : Nat) :
    let side := fill length gap pushed gaps
    side.length = length ∧ side.GapsInside ∧ side.pushed = pushed - stays length gap gaps ∧
      ∀ more, stays length (gap + more) gaps
        = stays length gap gaps + stays length (side.gap + more) side.gaps := by
  induction gaps generalizing gap pushed with
  | nil =>
    refine ⟨rfl, ⟨Nat.le_of_lt_succ (Nat.mod_lt _ (Nat.succ_pos _)), nofun⟩, rfl, fun more => ?_⟩
    simp only [stays, fill]
    rw [← Nat.mul_add_div (Nat.succ_pos _), ← Nat.add_assoc, Nat.div_add_mod]
  | cons next gaps ih =>
    by_cases near : gap ≤ length
    · simpa [fill, stays, near, Side.GapsInside] using inside
    · obtain ⟨same, fits, out, rest⟩ := ih (by grind) (next + (gap - length - 1)) (pushed - 1)
      simp only [fill, stays, near, if_false]
      refine ⟨same, fits, by omega, fun more => ?_⟩
      have := rest more
      grind

/-- Settling a room in one go is the same as adding its students to a full room, one by one. -/
theorem settle_spec {side : Side} (inside : side.GapsInside) (students : Nat) :
    let next := side.settle students
    next.length = side.length + 1 ∧ next.GapsInside ∧ ∀ more,
      let extra := students + side.pushed + more - 1
      next.out more = extra - stays (side.length + 1) (side.gap + extra) side.gaps := by
  obtain ⟨near, far⟩ := inside
  have wider : ∀ gap ∈ side.gaps, gap ≤ side.length + 1 := by grind
  unfold Side.settle
  split
  next empty =>
    refine ⟨rfl, by grind [Side.GapsInside], fun more => ?_⟩
    cases more <;> grind [Side.out, stays]
  next extra full =>
    obtain ⟨same, fits, out, rest⟩ := fill_spec wider (side.gap + extra) extra
    refine ⟨same, fits, fun more => ?_⟩
    generalize fill .. = next at *
    have := rest more
    have := stays_le wider (side.gap + extra)
    have := stays_le fits.2 (next.gap + more)
    have := fits.1
    grind [Side.out]

/-- The new last room pushes out the fewest students that settle it, counting those that the rest
of the side pushes back. -/
theorem settle_is_least {side : Side} (inside : side.GapsInside) (students more topples : Nat) :
    (side.settle students).out more ≤ topples ↔
      students + side.out topples + more ≤ 2 * topples + 1 := by
  rw [(settle_spec inside students).2.2 more]
  have := stays_le inside.2 (side.gap + topples)
  have := inside.1
  by_cases few : students + side.pushed + more - 1 ≤ topples
  · grind [Side.out]
  · have := stays_longer inside.2 (side.gap + topples) (students + side.pushed + more - 1 - topples)
    rw [Nat.add_assoc side.gap, Nat.add_sub_cancel' (by omega)] at this
    grind [Side.out]

/-- Rooms 1 to `length` of a corridor, settled. -/
def sideOf (start : Corridor) : Nat → Side
  | 0 => {}
  | length + 1 => (sideOf start length).settle (start (length + 1))

theorem sideOf_inside (start : Corridor) : ∀ length, (sideOf start length).GapsInside
  | 0 => ⟨Nat.le_refl _, nofun⟩
  | length + 1 => (settle_spec (sideOf_inside start length) _).2.1

def SettlesUpTo (start : Corridor) (length : Nat) (topples : Topples) : Prop :=
  ∀ room, 1 ≤ room → room ≤ length → Settles start topples room

/-- However a side is settled, it pushes out at least what the stack says. -/
theorem out_le {start topples} (settles : SettlesUpTo start length topples) :
    (sideOf start length).out (topples (length + 1)) ≤ topples length := by
  induction length with
  | zero => simp [sideOf, Side.out, stays]
  | succ length ih =>
    rw [sideOf, settle_is_least (sideOf_inside ..)]
    have := ih fun room low _ => settles room low (by omega)
    have := settles (length + 1)
    grind [Settles]

/-- And some plan settles it with exactly that. -/
theorem out_suffices (start : Corridor) (length more : Nat) :
    ∃ plan, SettlesUpTo start length plan ∧
      plan length = (sideOf start length).out more ∧ plan (length + 1) = more := by
  induction length generalizing more with
  | zero =>
    exact ⟨fun room => if room = 0 then 0 else more, by grind [SettlesUpTo],
      by simp [sideOf, Side.out, stays]⟩
  | succ length ih =>
    obtain ⟨plan, settles, back, last⟩ := ih ((sideOf start (length + 1)).out more)
    have := (settle_is_least (sideOf_inside start length) (start (length + 1)) more _).mp .refl
    refine ⟨fun room => if room = length + 2 then more else plan room, fun room _ _ => ?_, by simpa⟩
    have := settles room
    grind [Settles, sideOf]

theorem out_zero {side : Side} : side.out 0 = side.pushed := by simp [Side.out]

/-- One pass finds the fewest topples of a side's last room with which the side can settle, when
nothing enters it. -/
theorem one_pass_a_side (start : Corridor) (length : Nat) :
    let pushed := (sideOf start length).pushed
    (∃ plan, SettlesUpTo start length plan ∧ plan length = pushed ∧ plan (length + 1) = 0) ∧
      ∀ plan, SettlesUpTo start length plan → plan (length + 1) = 0 → pushed ≤ plan length :=
  ⟨by simpa [out_zero] using out_suffices start length 0,
    fun _ settles alone => by simpa [alone, out_zero] using out_le settles⟩

end CoffeeBreak
