import Mexanization.Check
import Mexanization.Tree

/-! Each prefix climbs from the answer before it, until the next number costs too much. -/

namespace Mexanization

variable {counts : Counts} {size length best : Nat} {tree : Tree}

theorem climb_spec {after top} (holds : tree.Holds counts 0 size) (room : length < size)
    (fits : cost counts best ≤ length) (climbed : climb size length best tree = (after, top)) :
    after.Holds counts 0 size ∧ cost counts top ≤ length ∧ length < cost counts (top + 1) := by
  fun_induction climb
  case case1 => grind [cost]
  case case2 crossed =>
    have ⟨_, spent⟩ := Tree.cross_is_plain_walk holds crossed
    rw [Nat.min_eq_right (a := size) (by omega)] at spent
    grind [cost, Tree.Agrees]
  case case3 crossed _ _ | case4 crossed _ =>
    have ⟨_, one, crosses⟩ := Tree.cross_is_plain_walk holds crossed
    have := crosses counts fun _ _ _ => rfl
    rw [Nat.min_eq_right (a := size) (by omega), Nat.zero_min, one] at this
    grind [cost, toll]

/-- What holds once the elements `seen` have been added. -/
structure Progress.Holds (size : Nat) (seen : List Nat) (progress : Progress) : Prop where
  counted : progress.tree.Holds (countsOf seen) 0 size
  fits : cost (countsOf seen) progress.best ≤ seen.length
  answered : IsAnswer seen progress.answers.toList

theorem IsAnswer.push {seen answers : List Nat} {value largest} (answered : IsAnswer seen answers)
    (last : IsLargest (seen ++ [value]) largest) :
    IsAnswer (seen ++ [value]) (answers ++ [largest]) := by
  obtain ⟨length, earlier⟩ := answered
  refine ⟨by simpa, fun i inside => ?_⟩
  by_cases old : i < seen.length
  · rw [List.take_append_of_le_length old]
    grind
  · rw [List.take_of_length_le (by grind)]
    grind

theorem Progress.add_holds {seen} {progress : Progress} (holds : progress.Holds size seen)
    (room : seen.length + 1 < size) (value : Nat) :
    (progress.add size value).Holds size (seen ++ [value]) := by
  obtain ⟨tree, best, answers⟩ := progress
  obtain ⟨counted, fits, answered⟩ := holds
  have added : countsOf (seen ++ [value]) = (countsOf seen).add value := by
    grind [countsOf, Counts.add]
  have length : answers.size = seen.length := answered.1
  have := cost_never_rises_with_a_copy (countsOf seen) value best
  have ⟨counted, fits, next⟩ := climb_spec (length := answers.size + 1) (best := best)
    (added ▸ Tree.add_holds counted value) (by omega) (by grind) rfl
  refine ⟨counted, by simpa [add, length] using fits, ?_⟩
  simp only [add, Array.toList_push]
  apply answered.push
  split
  · rw [List.eq_nil_of_length_eq_zero (l := seen) (by omega)]
    exact lone_element_stays value
  · exact largest_is_last_affordable (by grind) (by grind) (by grind)

theorem Progress.fold_holds (later : List Nat) {seen} {progress : Progress}
    (holds : progress.Holds size seen) (room : seen.length + later.length < size) :
    (later.foldl (add size) progress).Holds size (seen ++ later) := by
  induction later generalizing seen progress with
  | nil => simpa
  | cons value later ih =>
    rw [List.append_cons]
    exact ih (add_holds holds (by grind) value) (by grind)

theorem solve_is_answer (array : List Nat) : IsAnswer array (solve array) :=
  Progress.Holds.answered <| Progress.fold_holds array (seen := [])
    ⟨Tree.empty_holds (Nat.succ_pos _), .refl, rfl, nofun⟩ (by simp)

end Mexanization
