import Mexanization.Tree

/-! The reasons for the shipped kernel's other shortcuts, which `Algorithm.lean` does without. -/

namespace Mexanization

variable {counts other : Counts} {stop need new target : Nat}

/-- The copies that a walk finds of the values from `count + 1` down to 2, and then the elements
that it needs for 0 and 1. -/
def used (counts : Counts) : (count need : Nat) → Nat
  | 0, need => 2 * need
  | count + 1, need =>
    let found := min (counts (count + 2)) need
    found + used counts count (need + (need - found))

theorem cost_is_elements_used (counts : Counts) (count : Nat) :
    cost counts (count + 2) = used counts count 1 := by
  suffices ∀ need, need * (count + 2) + toll counts (count + 2) need = used counts count need by
    simpa [cost] using this 1
  induction count with
  | zero => simp [toll, used, Nat.mul_comm]
  | succ count ih =>
    intro need
    rw [toll, used, ← ih,
      show need - counts (count + 2) = need - min (counts (count + 2)) need by omega]
    have := Nat.sub_add_cancel (Nat.min_le_right (counts (count + 2)) need)
    generalize need - min (counts (count + 2)) need = missing at *
    grind

theorem copy_of_target_adds_one (present : 1 ≤ counts target) :
    cost counts (target + 1) = cost counts target + 1 := by
  simp [cost, toll, Nat.sub_eq_zero_of_le present, Nat.add_right_comm]

theorem toll_of_double_need (counts : Counts) (stop need : Nat) :
    2 * toll counts stop need ≤ toll counts stop (2 * need) := by
  induction stop generalizing need with
  | zero => exact .refl
  | succ value ih =>
    have more : 2 * (need - counts value) ≤ 2 * need - counts value := by omega
    have := Nat.mul_le_mul_right (value - 1) more
    have := toll_rises_with_need counts value (Nat.add_le_add_left more (2 * need))
    have := ih (need + (need - counts value))
    grind [toll]

theorem absent_target_doubles_the_cost (absent : counts target = 0) :
    2 * cost counts target ≤ cost counts (target + 1) := by
  have := toll_of_double_need counts target 1
  grind [cost, toll]

theorem copy_past_target_saves_nothing (past : target ≤ new) :
    cost (counts.add new) target = cost counts target := by
  rw [cost, cost, toll_add_above past]

/-- One more needed of each value below `stop + 1` takes at most 2^stop elements of any value. -/
theorem toll_of_more_need (counts : Counts) (stop need extra : Nat) :
    toll counts (stop + 1) (need + extra) + extra * (stop + 1)
      ≤ toll counts (stop + 1) need + extra * 2 ^ stop := by
  induction stop generalizing need extra with
  | zero => simp [toll]
  | succ value ih =>
    rw [toll, toll.eq_2 _ need]
    generalize short : need - counts (value + 1) = missing
    have fewer : need + extra - counts (value + 1) ≤ missing + extra := by omega
    have := Nat.mul_le_mul_right value fewer
    have := ih (need + missing) (2 * extra)
    have := toll_rises_with_need counts (value + 1) (need := need + missing + 2 * extra)
      (less := need + extra + (need + extra - counts (value + 1))) (by omega)
    grind

/-- A copy of v saves at most the 2^(v - 1) elements that would make it, less itself. -/
theorem copy_saves_at_most (counts : Counts) (new target : Nat) :
    cost counts target ≤ cost (counts.add new) target + (2 ^ (new - 1) - 1) := by
  suffices ∀ need, toll counts target need ≤ toll (counts.add new) target need + (2 ^ (new - 1) - 1)
    by have := this 1; grind [cost]
  induction target with
  | zero => simp [toll]
  | succ value ih =>
    intro need
    rw [toll, toll]
    by_cases here : value = new
    · subst here
      rw [toll_add_above .refl]
      cases value with
      | zero => simp [toll]
      | succ smaller =>
        generalize short : need - counts.add (smaller + 1) (smaller + 1) = missing
        have fewer : need - counts (smaller + 1) ≤ missing + 1 := by grind [Counts.add]
        have := Nat.mul_le_mul_right smaller fewer
        have := toll_rises_with_need counts (smaller + 1) (Nat.add_le_add_left fewer need)
        have := toll_of_more_need counts smaller (need + missing) 1
        grind
    · have := ih (need + (need - counts value))
      grind [Counts.add]

/-- How many of the values from 2 up to, and without, `stop` have no copy. -/
def absent (counts : Counts) (stop : Nat) : Nat :=
  (List.range stop).countP fun value => 2 ≤ value ∧ counts value = 0

theorem absent_values_double_the_cost (counts : Counts) (positive : 1 ≤ target) :
    2 ^ absent counts target ≤ cost counts target := by
  suffices ∀ stop need, need * 2 ^ absent counts stop ≤ need + toll counts stop need by
    have := this target 1; grind [cost]
  intro stop
  induction stop with
  | zero => simp [absent]
  | succ value ih =>
    intro need
    have step : absent counts (value + 1)
        = absent counts value + if 2 ≤ value ∧ counts value = 0 then 1 else 0 := by
      simp [absent, List.range_succ, List.countP_cons]
    rw [step, toll]
    split
    · have := ih (need + need)
      have := Nat.le_mul_of_pos_right need (show 0 < value - 1 by omega)
      grind
    · have := ih need
      have := toll_rises_with_need counts value (Nat.le_add_right need (need - counts value))
      grind

/-- The walk from `stop` finds too few copies of `value`. -/
def FallsShort (counts : Counts) (value : Nat) : (stop need : Nat) → Prop
  | 0, _ => False
  | top + 1, need =>
    if top = value then counts top < need
    else value < top ∧ FallsShort counts value top (need + (need - counts top))

/-- A copy of a value that did not fall short in a walk leaves that walk as it was. -/
theorem spare_copy_changes_nothing (enough : ¬FallsShort counts new stop need) :
    toll (counts.add new) stop need = toll counts stop need := by
  induction stop generalizing need with
  | zero => rfl
  | succ top ih =>
    rw [toll, toll]
    by_cases below : new < top
    · have := @ih (need + (need - counts top))
      grind [FallsShort, Counts.add]
    · rw [toll_add_above (by omega)]
      rw [show need - counts.add new top = need - counts top by grind [FallsShort, Counts.add]]

theorem fallsShort_congr (same : ∀ value, new ≤ value → value < stop → other value = counts value) :
    FallsShort other new stop need ↔ FallsShort counts new stop need := by
  induction stop generalizing need <;> grind [FallsShort]

/-- So it leaves the memo of such a walk true. -/
theorem spare_copy_keeps_memo {low high crossing} (crosses : Crosses counts low high crossing)
    (above : low ≤ new) (below : new < high)
    (enough : ¬FallsShort counts new high crossing.needIn) :
    Crosses (counts.add new) low high crossing := by
  intro other same
  let before : Counts := fun value => if value = new then counts new else other value
  have agree : ∀ value, low ≤ value → value < high → before value = counts value := by
    grind [Counts.add]
  have added : other = before.add new := by funext value; grind [Counts.add]
  rw [added, spare_copy_changes_nothing (by rwa [fallsShort_congr (counts := counts) (by grind)]),
    crosses before agree, toll_add_above above]

end Mexanization
