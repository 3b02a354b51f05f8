import Mexanization.Operations

/-! A number can be made exactly when its cost is at most the number of elements. -/

namespace Mexanization

variable {elements : List Nat} {counts more : Counts} {stop need target : Nat}

/-- The walk as a recipe: use the copies that are there, and make the missing ones. -/
theorem supply (positive : 1 ≤ stop)
    (affordable : stop * need + toll (countsOf elements) stop need ≤ elements.length) :
    ∃ after, Becomes elements after ∧ Supplies after stop need := by
  induction positive generalizing elements need with
  | refl => exact ⟨_, becomes_zeros elements, by grind [Supplies]⟩
  | @step value positive ih =>
    obtain ⟨missing, short⟩ : ∃ missing, need - countsOf elements value = missing := ⟨_, rfl⟩
    obtain ⟨others, split⟩ :=
      @take_out elements (List.replicate (need - missing) value) (by grind [countsOf])
    have same : toll (countsOf elements) value (need + missing)
        = toll (countsOf others) value (need + missing) :=
      toll_congr fun smaller _ => by have := split.count_eq smaller; grind [countsOf]
    obtain ⟨middle, first, supplies⟩ := @ih others (need + missing) <| by
      have := split.length_eq
      obtain ⟨smaller, rfl⟩ := Nat.exists_eq_add_of_le' positive
      rw [toll, short, same] at affordable
      simp only [Nat.add_sub_cancel] at affordable
      grind
    obtain ⟨rest, second, enough, small⟩ := make_copies positive missing supplies
    refine ⟨_, (Becomes.of_perm split).trans ((first.trans second).left _), fun other _ => ?_, ?_⟩
    · have := enough other; grind
    · grind

theorem leaves_of_cost_le (positive : 1 ≤ target)
    (affordable : cost (countsOf elements) target ≤ elements.length) : Leaves elements target := by
  obtain ⟨after, becomes, enough, small⟩ :=
    supply (need := 1) positive (by simpa [cost] using affordable)
  have present := fun smaller below => List.count_pos_iff.mp (enough smaller below)
  have last : Becomes after [target] :=
    .of_mex (List.ne_nil_of_mem (present 0 positive)) ⟨by grind, present⟩
  simpa using becomes.trans last [] target (.lone target)

/-- One more copy of every value pays for one more needed. -/
theorem toll_shift (extra : ∀ value < stop, counts value + 1 ≤ more value) :
    toll more stop (need + 1) ≤ toll counts stop need := by
  induction stop generalizing need with
  | zero => exact Nat.le_refl _
  | succ value ih =>
    have := extra value (by omega)
    refine Nat.add_le_add (Nat.mul_le_mul_right _ (by omega)) ?_
    exact Nat.le_trans (toll_rises_with_need _ _ (by omega)) (ih fun _ _ => extra _ (by omega))

/-- An operation that makes `mex` saves at most the `mex - 1` elements that it uses up. -/
theorem operation_saves_no_more {mex : Nat} (kept : ∀ value, counts value ≤ more value)
    (extra : ∀ value < mex, counts value + 1 ≤ more value) (stop need : Nat) :
    toll more stop need ≤ toll (counts.add mex) stop need + (mex - 1) := by
  induction stop generalizing need with
  | zero => exact Nat.zero_le _
  | succ value ih =>
    have := kept value
    rw [toll, toll]
    by_cases made : value = mex
    · subst made
      have fewer : need - more value ≤ need - counts.add value value + 1 := by grind [Counts.add]
      have := Nat.mul_le_mul_right (value - 1) fewer
      have := toll_rises_with_need more value (Nat.add_le_add_left fewer need)
      have := toll_shift (need := need + (need - counts.add value value)) extra
      rw [toll_add_above .refl]
      grind
    · have fewer : need - more value ≤ need - counts.add mex value := by grind [Counts.add]
      have := Nat.mul_le_mul_right (value - 1) fewer
      have := toll_rises_with_need more value (Nat.add_le_add_left fewer need)
      have := ih (need + (need - counts.add mex value))
      omega

theorem cost_le_of_leaves (leaves : Leaves elements target) :
    elements = [target] ∨ cost (countsOf elements) target ≤ elements.length := by
  induction leaves with
  | lone => exact .inl rfl
  | @operate before _ target operation _ ih =>
    obtain ⟨part, rest, mex, split, filled, ⟨_, present⟩, rfl⟩ := operation
    have counted : ∀ value, countsOf before value = part.count value + countsOf rest value := by
      simp [countsOf, split.count_eq]
    have extra : ∀ value < mex, countsOf rest value + 1 ≤ countsOf before value :=
      fun value below => by have := List.count_pos_iff.mpr (present value below); grind
    have ⟨_, range⟩ := take_out_range present
    have : max mex 1 + rest.length ≤ before.length := by
      have := range.length_eq
      have := split.length_eq
      have := List.length_pos_iff.mpr filled
      grind
    right
    rcases ih with last | affordable
    · obtain ⟨rfl, rfl⟩ := List.cons.inj last
      rw [cost, toll_skip (Nat.zero_le _) fun value _ below => by have := extra value below; omega]
      grind [toll]
    · have := operation_saves_no_more (fun value => by have := counted value; omega) extra target 1
      simp only [cost, countsOf_cons, List.length_cons] at affordable ⊢
      omega

/-- The check. -/
theorem leaves_iff_cost_le (several : 2 ≤ elements.length) (positive : 1 ≤ target) :
    Leaves elements target ↔ cost (countsOf elements) target ≤ elements.length :=
  ⟨fun leaves => (cost_le_of_leaves leaves).resolve_left (by grind), leaves_of_cost_le positive⟩

/-- The cost rises with the target, so it is enough that the next number cannot be made. -/
theorem largest_is_last_affordable (several : 2 ≤ elements.length)
    (fits : cost (countsOf elements) target ≤ elements.length)
    (next : elements.length < cost (countsOf elements) (target + 1)) :
    IsLargest elements target := by
  have positive : 1 ≤ target := by cases target <;> grind [cost, toll]
  refine ⟨(leaves_iff_cost_le several positive).mpr fits, fun last leaves => ?_⟩
  refine Nat.le_of_not_lt fun larger => ?_
  have := (leaves_iff_cost_le several (by omega)).mp leaves
  have := cost_rises (countsOf elements) (low := target + 1) larger
  omega

theorem lone_element_stays (value : Nat) : IsLargest [value] (max value 1) := by
  refine ⟨?_, fun last leaves => by have := cost_le_of_leaves leaves; grind [cost]⟩
  cases value with
  | zero => exact leaves_of_cost_le .refl (by decide)
  | succ value => simpa using Leaves.lone (value + 1)

end Mexanization
