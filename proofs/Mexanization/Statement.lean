/-!
# MEXanization (Codeforces 1870G): the rules

An operation takes any non-empty part out of a multiset, and puts in that part's MEX. In the end
exactly one number must be left. For each prefix of an array, what is the largest that can be?

A multiset is a list here, and `a.Perm b` says that two lists differ only in their order.
`list[i]!` is a list's number at place `i`, counted from 0.
-/

namespace Mexanization

/-- `mex` is the smallest number that is not in `part`. -/
def IsMex (part : List Nat) (mex : Nat) : Prop :=
  mex ∉ part ∧ ∀ smaller < mex, smaller ∈ part

/-- One operation: `before` is split into `part` and `rest`, and `part` gives way to its MEX. -/
def Operation (before after : List Nat) : Prop :=
  ∃ part rest mex, before.Perm (part ++ rest) ∧ part ≠ [] ∧ IsMex part mex ∧ after = mex :: rest

/-- Some operations, or none, leave this one number. -/
inductive Leaves : List Nat → Nat → Prop
  | lone (last) : Leaves [last] last
  | operate {before after last} : Operation before after → Leaves after last → Leaves before last

/-- The statement's f(S): `largest` can be left, and nothing larger can. -/
def IsLargest (elements : List Nat) (largest : Nat) : Prop :=
  Leaves elements largest ∧ ∀ last, Leaves elements last → last ≤ largest

/-- The answer has that number for the first 1, 2, … elements. -/
def IsAnswer (array answer : List Nat) : Prop :=
  answer.length = array.length ∧ ∀ i < array.length, IsLargest (array.take (i + 1)) answer[i]!

end Mexanization
