import Mexanization.Algorithm
import Mexanization.Walk

/-! The tree's skips and memos give what the plain walk gives. -/

namespace Mexanization

/-- The plain walk crosses the range so, whatever the counts outside it are. -/
def Crosses (counts : Counts) (low high : Nat) (crossing : Crossing) : Prop :=
  ∀ other : Counts, (∀ value, low ≤ value → value < high → other value = counts value) →
    toll other high crossing.needIn = crossing.toll + toll other low crossing.needOut

variable {counts other : Counts} {low middle high need value : Nat} {first second : Crossing}

theorem range_without_shortfall_is_skipped (ordered : low ≤ high)
    (enough : ∀ value, low ≤ value → value < high → need ≤ counts value) :
    Crosses counts low high ⟨need, need, 0⟩ :=
  fun _ same => by
    simpa using toll_skip ordered fun value low high => same value low high ▸ enough value low high

theorem crossings_join (below : low ≤ middle) (above : middle ≤ high)
    (upper : Crosses counts middle high first) (lower : Crosses counts low middle second)
    (meet : second.needIn = first.needOut) :
    Crosses counts low high ⟨first.needIn, second.needOut, first.toll + second.toll⟩ :=
  fun other same => by
    have := upper other fun value _ _ => same value (by omega) (by omega)
    have := lower other fun value _ _ => same value (by omega) (by omega)
    grind

/-- A crossing stays true for as long as the counts in its range stay the same. -/
theorem memo_stays_true (crosses : Crosses counts low high first)
    (same : ∀ value, low ≤ value → value < high → other value = counts value) :
    Crosses other low high first :=
  fun third agree => crosses third fun value low high => same value low high ▸ agree value low high

def Tree.Holds (counts : Counts) (low high : Nat) : Tree → Prop
  | leaf count => high = low + 1 ∧ count = counts low
  | node least memo lower upper =>
    low + 2 ≤ high ∧ (∀ value, low ≤ value → value < high → least ≤ counts value) ∧
      Crosses counts low high memo ∧
      lower.Holds counts low ((low + high) / 2) ∧ upper.Holds counts ((low + high) / 2) high

namespace Tree

variable {tree lower upper : Tree}

theorem Holds.ordered (holds : tree.Holds counts low high) : low < high := by
  cases tree <;> have := holds.1 <;> omega

theorem Holds.least_le (holds : tree.Holds counts low high) (above : low ≤ value)
    (below : value < high) : tree.least ≤ counts value := by
  cases tree with
  | leaf => grind [Holds, least]
  | node => exact holds.2.1 value above below

theorem Holds.congr (holds : tree.Holds counts low high)
    (same : ∀ value, low ≤ value → value < high → other value = counts value) :
    tree.Holds other low high := by
  induction tree generalizing low high with
  | leaf => exact ⟨holds.1, holds.2.trans (same low .refl holds.ordered).symm⟩
  | node _ _ _ _ lowerIh upperIh =>
    obtain ⟨wide, least, memo, lower, upper⟩ := holds
    exact ⟨wide, fun value low high => same value low high ▸ least value low high,
      memo_stays_true memo same, lowerIh lower fun value _ _ => same value (by omega) (by omega),
      upperIh upper fun value _ _ => same value (by omega) (by omega)⟩

theorem empty_holds (ordered : low < high) : (empty low high).Holds (fun _ => 0) low high := by
  fun_induction empty with
  | case1 => exact ⟨by omega, rfl⟩
  | case2 _ _ _ lower upper =>
    exact ⟨by omega, by simp, range_without_shortfall_is_skipped (by omega) (by simp),
      lower (by omega), upper (by omega)⟩

theorem join_holds (first : lower.Holds counts low ((low + high) / 2))
    (second : upper.Holds counts ((low + high) / 2) high) :
    (add.join lower upper).Holds counts low high := by
  have := first.ordered
  refine ⟨by omega, fun value _ _ => ?_, range_without_shortfall_is_skipped (by omega) (by simp),
    first, second⟩
  have := first.least_le (value := value)
  have := second.least_le (value := value)
  omega

theorem add_holds (holds : tree.Holds counts low high) (new : Nat) :
    (tree.add new low high).Holds (counts.add new) low high := by
  induction tree generalizing low high with
  | leaf => grind [Holds, add, Counts.add]
  | node _ _ _ _ lowerIh upperIh =>
    obtain ⟨_, _, _, lower, upper⟩ := holds
    simp only [add]
    split
    · exact join_holds (lowerIh lower) (upper.congr fun _ _ _ => by simp [Counts.add]; omega)
    · exact join_holds (lower.congr fun _ _ _ => by simp [Counts.add]; omega) (upperIh upper)

/-- A crossing is the plain walk's, and `none` means that the plain walk passes the budget. -/
def Agrees (counts : Counts) (low high need budget : Nat) : Option Crossing → Prop
  | some crossing => crossing.needIn = need ∧ Crosses counts low high crossing
  | none => budget < toll counts high need

theorem cross_is_plain_walk {stop budget after result} (holds : tree.Holds counts low high)
    (crossed : tree.cross stop low high need budget = (after, result)) :
    after.Holds counts low high ∧
      Agrees counts (min low stop) (min high stop) need budget result := by
  fun_induction cross generalizing after result <;> cases crossed
  case case1 => -- no value falls short
    have := holds.ordered
    refine ⟨holds, rfl, range_without_shortfall_is_skipped (by omega) fun value _ _ => ?_⟩
    have := holds.least_le (value := value)
    omega
  case case2 low _ _ _ _ _ _ => -- one value does
    refine ⟨holds, ?_⟩
    obtain ⟨rfl, rfl⟩ := holds
    rw [Nat.min_eq_left (by omega), Nat.min_eq_left (by omega)]
    split
    · exact ⟨rfl, fun other same => by rw [toll, same low .refl .refl]⟩
    · grind [Agrees, toll]
  case case3 hit _ => -- the memo has this need
    have := holds.ordered
    rw [Nat.min_eq_left (by omega), Nat.min_eq_left hit.1]
    exact ⟨holds, hit.2, holds.2.2.1⟩
  case case4 crossedUpper _ upperIh => -- the upper half spends the budget
    obtain ⟨wide, least, memo, lower, upper⟩ := holds
    obtain ⟨upper, spent⟩ := upperIh upper crossedUpper
    exact ⟨⟨wide, least, memo, lower, upper⟩, spent⟩
  case case5 crossedUpper _ crossedLower _ upperIh lowerIh => -- the lower half does
    obtain ⟨wide, least, memo, lower, upper⟩ := holds
    obtain ⟨upper, rfl, first⟩ := upperIh upper crossedUpper
    obtain ⟨lower, spent⟩ := lowerIh lower crossedLower
    have := first counts fun _ _ _ => rfl
    exact ⟨⟨wide, least, memo, lower, upper⟩, by grind [Agrees]⟩
  case case6 crossedUpper _ _ crossedLower _ _ upperIh lowerIh => -- both are crossed
    obtain ⟨wide, least, memo, lower, upper⟩ := holds
    obtain ⟨upper, rfl, first⟩ := upperIh upper crossedUpper
    obtain ⟨lower, meet, second⟩ := lowerIh lower crossedLower
    have both := crossings_join (by omega) (by omega) first second meet
    refine ⟨⟨wide, least, ?_, lower, upper⟩, rfl, both⟩
    split
    · rwa [Nat.min_eq_left (by omega), Nat.min_eq_left (by omega)] at both
    · exact memo

end Tree

end Mexanization
