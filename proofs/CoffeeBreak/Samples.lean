import CoffeeBreak.Proof

/-! The judge's outputs are the answers by the rules of `Statement.lean`. -/

namespace CoffeeBreak

theorem is_answer {rooms answer} (same : solve rooms = answer) : IsAnswer rooms answer :=
  same ▸ solve_is_answer rooms

theorem case_1 : IsAnswer [8, 0] [8, 4] := is_answer (by decide +kernel)
theorem case_2 : IsAnswer [2, 2, 2, 2, 2] [4, 5, 4, 5, 4] := is_answer (by decide +kernel)
theorem case_3 : IsAnswer [0, 0, 9, 0, 0] [4, 6, 9, 6, 4] := is_answer (by decide +kernel)

end CoffeeBreak
