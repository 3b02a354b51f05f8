import RateLimiter.Proof

/-! The rules of `Statement.lean` allow one answer, and for the samples it is the judge's. -/

namespace RateLimiter

theorem answer_is_unique {x y sent one other} (first : IsAnswer x y sent one)
    (second : IsAnswer x y sent other) : one = other := by
  have length := first.1.every_request
  refine List.ext_getElem (length.trans second.1.every_request.symm) fun i _ _ => ?_
  have := first.2 _ second.1 i (by omega)
  have := second.2 _ first.1 i (by omega)
  grind

theorem is_answer {x y sent answer} (same : isValid x sent ∧ solve x y sent = answer) :
    IsAnswer x y sent answer :=
  same.2 ▸ solve_is_answer (valid_of_isValid same.1)

theorem sample_1 : IsAnswer 1 1 [10, 20, 30] [10, 1000000010, 2000000010] :=
  is_answer (by decide +kernel)

theorem sample_2 : IsAnswer 5 1
    [10000, 10001, 100000, 100001, 1000000, 1000001, 1000002, 1000003, 1000004, 123123000000]
    [10000, 10001, 100000, 100001, 1000000, 1000010000, 1000010001, 1000100000, 1000100001,
      123123000000] :=
  is_answer (by decide +kernel)

theorem sample_3 : IsAnswer 1 19 [1, 12, 1994] [1, 19000000001, 38000000001] :=
  is_answer (by decide +kernel)

end RateLimiter
