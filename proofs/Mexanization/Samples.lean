import Mexanization.Proof

/-! The rules of `Statement.lean` allow one answer, and for the samples it is the judge's. -/

namespace Mexanization

theorem mex_is_unique {part one other} (first : IsMex part one) (second : IsMex part other) :
    one = other := by
  grind [IsMex]

theorem answer_is_unique {array one other} (first : IsAnswer array one)
    (second : IsAnswer array other) : one = other := by
  refine List.ext_getElem (first.1.trans second.1.symm) fun i _ _ => ?_
  have inside : i < array.length := by have := first.1; omega
  have := (first.2 i inside).2 _ (second.2 i inside).1
  have := (second.2 i inside).2 _ (first.2 i inside).1
  grind

theorem is_answer {array answer} (same : solve array = answer) : IsAnswer array answer :=
  same ▸ solve_is_answer array

theorem case_1 : IsAnswer [179, 57, 2, 0, 2, 3, 2, 3] [179, 2, 3, 3, 3, 4, 4, 5] :=
  is_answer (by decide +kernel)

theorem case_2 : IsAnswer [0] [1] := is_answer (by decide +kernel)

theorem case_3 : IsAnswer [1, 0, 3] [1, 2, 2] := is_answer (by decide +kernel)

theorem case_4 : IsAnswer [1, 0, 1, 2, 4, 3, 0, 2] [1, 2, 2, 3, 3, 5, 5, 5] :=
  is_answer (by decide +kernel)

end Mexanization
