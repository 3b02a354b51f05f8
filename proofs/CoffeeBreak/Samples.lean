import CoffeeBreak.Proof

/-! The rules of `Statement.lean` allow one answer, and for the samples it is the judge's. -/

namespace CoffeeBreak

theorem answer_is_unique {rooms one other} (first : IsAnswer rooms one)
    (second : IsAnswer rooms other) : one = other := by
  refine List.ext_getElem (first.1.trans second.1.symm) fun i _ _ => ?_
  have inside : i < rooms.length := by have := first.1; omega
  obtain ⟨⟨_, reaches, _⟩, most⟩ := first.2 (fun room => rooms[room - 1]!) (by simp) i inside
  obtain ⟨⟨_, also, _⟩, too⟩ := second.2 (fun room => rooms[room - 1]!) (by simp) i inside
  have := most _ also
  have := too _ reaches
  grind

theorem is_answer {rooms answer} (same : solve rooms = answer) : IsAnswer rooms answer :=
  same ▸ solve_is_answer rooms

theorem case_1 : IsAnswer [8, 0] [8, 4] := is_answer (by decide +kernel)
theorem case_2 : IsAnswer [2, 2, 2, 2, 2] [4, 5, 4, 5, 4] := is_answer (by decide +kernel)
theorem case_3 : IsAnswer [0, 0, 9, 0, 0] [4, 6, 9, 6, 4] := is_answer (by decide +kernel)

end CoffeeBreak
