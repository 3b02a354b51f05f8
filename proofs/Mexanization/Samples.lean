import Mexanization.Proof

/-! The judge's outputs are the answers by the rules of `Statement.lean`. -/

namespace Mexanization

theorem is_answer {array answer} (same : solve array = answer) : IsAnswer array answer :=
  same ▸ solve_is_answer array

theorem case_1 : IsAnswer [179, 57, 2, 0, 2, 3, 2, 3] [179, 2, 3, 3, 3, 4, 4, 5] :=
  is_answer (by decide +kernel)

theorem case_2 : IsAnswer [0] [1] := is_answer (by decide +kernel)

theorem case_3 : IsAnswer [1, 0, 3] [1, 2, 2] := is_answer (by decide +kernel)

theorem case_4 : IsAnswer [1, 0, 1, 2, 4, 3, 0, 2] [1, 2, 2, 3, 3, 5, 5, 5] :=
  is_answer (by decide +kernel)

end Mexanization
