/-! The plain walk, and how its cost moves with the counts and the target. -/

namespace Mexanization

/-- How many copies of each value there are. -/
abbrev Counts := Nat → Nat

def countsOf (elements : List Nat) : Counts := fun value => elements.count value

def Counts.add (counts : Counts) (new : Nat) : Counts :=
  fun value => counts value + if value = new then 1 else 0

theorem countsOf_cons (new : Nat) (rest) : countsOf (new :: rest) = (countsOf rest).add new := by
  grind [countsOf, Counts.add]

/-- Walks down the values below `stop`, needing `need` copies of each. A missing copy of v must be
made from one of each smaller value, which takes v - 1 more elements than the copy would have. -/
def toll (counts : Counts) : (stop need : Nat) → Nat
  | 0, _ => 0
  | value + 1, need =>
    let missing := need - counts value
    missing * (value - 1) + toll counts value (need + missing)

/-- How many elements it takes to make `target`. -/
def cost (counts : Counts) (target : Nat) : Nat := target + toll counts target 1

variable {counts more : Counts} {stop need : Nat}

/-- The toll never rises with more copies, nor with a smaller need. -/
theorem toll_le {less : Nat} (copies : ∀ value < stop, counts value ≤ more value)
    (smaller : less ≤ need) : toll more stop less ≤ toll counts stop need := by
  induction stop generalizing less need with
  | zero => exact Nat.le_refl _
  | succ value ih =>
    have := copies value (by omega)
    exact Nat.add_le_add (Nat.mul_le_mul_right _ (by omega))
      (ih (fun _ _ => copies _ (by omega)) (by omega))

theorem toll_rises_with_need (counts : Counts) (stop : Nat) {less : Nat} (smaller : less ≤ need) :
    toll counts stop less ≤ toll counts stop need :=
  toll_le (fun _ _ => .refl) smaller

theorem toll_congr (same : ∀ value < stop, more value = counts value) :
    toll more stop need = toll counts stop need :=
  Nat.le_antisymm (toll_le (by grind) .refl) (toll_le (by grind) .refl)

theorem toll_add_above {new : Nat} (above : stop ≤ new) :
    toll (counts.add new) stop need = toll counts stop need :=
  toll_congr (by grind [Counts.add])

/-- The walk changes nothing where no value falls short. -/
theorem toll_skip {low : Nat} (below : low ≤ stop)
    (enough : ∀ value, low ≤ value → value < stop → need ≤ counts value) :
    toll counts stop need = toll counts low need := by
  induction below with
  | refl => rfl
  | @step value below ih =>
    simp [toll, Nat.sub_eq_zero_of_le (enough value below (by omega)), ← ih (by grind)]

theorem cost_rises (counts : Counts) {low high : Nat} (below : low ≤ high) :
    cost counts low + (high - low) ≤ cost counts high := by
  induction below with
  | refl => simp
  | @step value below ih =>
    have := toll_rises_with_need counts value (Nat.le_add_right 1 (1 - counts value))
    grind [cost, toll]

theorem cost_never_rises_with_a_copy (counts : Counts) (new target : Nat) :
    cost (counts.add new) target ≤ cost counts target :=
  Nat.add_le_add_left (toll_le (by simp [Counts.add]) .refl) _

end Mexanization
