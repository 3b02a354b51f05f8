import Mexanization.Statement
import Mexanization.Walk

/-! What operations can build. -/

namespace Mexanization

variable {before middle after part : List Nat} {last value need : Nat}

theorem take_out (within : ∀ value, part.count value ≤ before.count value) :
    ∃ rest, before.Perm (part ++ rest) := by
  induction part generalizing before with
  | nil => exact ⟨before, .rfl⟩
  | cons first part ih =>
    have member : first ∈ before := List.count_pos_iff.mp (by have := within first; grind)
    obtain ⟨rest, split⟩ := @ih (before.erase first) fun value => by have := within value; grind
    exact ⟨rest, (List.perm_cons_erase member).trans (split.cons first)⟩

theorem take_out_range (present : ∀ smaller < value, smaller ∈ before) :
    ∃ rest, before.Perm (List.range value ++ rest) :=
  take_out fun smaller => by have := present smaller; grind [List.count_pos_iff]

theorem Leaves.perm (same : before.Perm after) : Leaves after last → Leaves before last
  | .lone _ => List.perm_singleton.mp same ▸ .lone _
  | .operate ⟨part, rest, mex, split, others⟩ leaves =>
    .operate ⟨part, rest, mex, same.trans split, others⟩ leaves

/-- Beside any other elements, `before` can leave whatever `after` can. -/
def Becomes (before after : List Nat) : Prop :=
  ∀ rest last, Leaves (after ++ rest) last → Leaves (before ++ rest) last

theorem Becomes.of_perm (same : before.Perm after) : Becomes before after :=
  fun rest _ => Leaves.perm (same.append_right rest)

theorem Becomes.of_mex (filled : part ≠ []) (mex : IsMex part value) : Becomes part [value] :=
  fun rest _ => .operate ⟨part, rest, value, .rfl, filled, mex, rfl⟩

theorem Becomes.trans (first : Becomes before middle) (second : Becomes middle after) :
    Becomes before after :=
  fun rest last leaves => first rest last (second rest last leaves)

theorem Becomes.right (others) (becomes : Becomes before after) :
    Becomes (before ++ others) (after ++ others) :=
  fun rest last => by simpa using becomes (others ++ rest) last

theorem Becomes.left (others) (becomes : Becomes before after) :
    Becomes (others ++ before) (others ++ after) :=
  (of_perm List.perm_append_comm).trans <| (becomes.right others).trans <|
    of_perm List.perm_append_comm

/-- Any element can become a zero. -/
theorem becomes_zeros : ∀ before : List Nat, Becomes before (List.replicate before.length 0)
  | [] => .of_perm .rfl
  | 0 :: rest => (becomes_zeros rest).left [0]
  | (value + 1) :: rest =>
    ((becomes_zeros rest).left [value + 1]).trans <|
      (Becomes.of_mex (value := 0) (by simp) (by simp [IsMex])).right _

/-- At least `need` copies of each value below `stop`, and nothing else. -/
def Supplies (elements : List Nat) (stop need : Nat) : Prop :=
  (∀ value < stop, need ≤ elements.count value) ∧ ∀ value ∈ elements, value < stop

/-- Each missing copy of a value is made from one spare copy of every smaller one. -/
theorem make_copies (positive : 1 ≤ value) (missing : Nat)
    (supplies : Supplies before value (need + missing)) :
    ∃ rest, Becomes before (List.replicate missing value ++ rest) ∧ Supplies rest value need := by
  induction missing generalizing before with
  | zero => exact ⟨before, .of_perm .rfl, supplies⟩
  | succ missing ih =>
    obtain ⟨enough, small⟩ := supplies
    obtain ⟨others, split⟩ := @take_out_range before value fun smaller below =>
      List.count_pos_iff.mp (by have := enough smaller below; omega)
    obtain ⟨rest, becomes, left⟩ := @ih others
      ⟨fun smaller below => by
        have := enough smaller below
        simp only [split.count_eq, List.count_append, List.count_range, below, if_true] at this
        omega,
      fun _ member => small _ (split.mem_iff.mpr (by simp [member]))⟩
    have made : Becomes (List.range value) [value] := .of_mex (by simp; omega) (by simp [IsMex])
    exact ⟨rest, (Becomes.of_perm split).trans <| (made.right _).trans (becomes.left _), left⟩

end Mexanization
