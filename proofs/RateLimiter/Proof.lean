import RateLimiter.Algorithm

/-! The limit is a gap between requests `x` places apart, and leaving early delays nobody. -/

namespace RateLimiter

/-- Times that are `x` places apart differ by at least `window`. -/
def Spaced (x window : Nat) (times : List Nat) : Prop :=
  ∀ i, i + x < times.length → times[i]! + window ≤ times[i + x]!

theorem spaced_of_keepsLimit {x y times} (order : InOrder times) (limit : KeepsLimit x y times) :
    Spaced x (second * y) times := by
  intro i inside
  refine Nat.le_of_not_lt fun close => ?_
  -- The x + 1 times from place i on would share one span.
  have part : ((times.drop i).take (x + 1)).Sublist times :=
    (List.take_sublist ..).trans (List.drop_sublist ..)
  have few := Nat.le_trans part.countP_le (limit times[i]!)
  rw [List.countP_eq_length.mpr] at few
  · grind
  · intro time member
    obtain ⟨k, _, rfl⟩ := List.getElem_of_mem member
    have := order i (i + k)
    have := order (i + k) (i + x)
    grind

theorem keepsLimit_of_spaced {x y times} (order : InOrder times)
    (spaced : Spaced x (second * y) times) : KeepsLimit x y times := by
  intro start
  induction times with
  | nil => simp
  | cons first later ih =>
    by_cases early : first < start
    · rw [List.countP_cons_of_neg (by grind)]
      apply ih
      · exact fun i j _ _ => by simpa using order (i + 1) (j + 1) (by omega) (by simpa)
      · exact fun i _ => by simpa [Nat.add_right_comm] using spaced (i + 1) (by simp; omega)
    · -- All but the first x times are past the span.
      generalize listed : first :: later = times at order spaced
      rw [← List.take_append_drop x times, List.countP_append,
        (List.countP_eq_zero (l := times.drop x)).mpr]
      · exact Nat.le_trans List.countP_le_length (List.length_take_le ..)
      · intro time member
        obtain ⟨k, _, rfl⟩ := List.getElem_of_mem member
        have := spaced 0
        have := order x (x + k)
        grind

/-- For times in order, the limit says exactly that those `x` places apart are a window apart. -/
theorem limit_is_spacing {x y times} (order : InOrder times) :
    KeepsLimit x y times ↔ Spaced x (second * y) times :=
  ⟨spaced_of_keepsLimit order, keepsLimit_of_spaced order⟩

/-- The recurrence that `release` computes. -/
def Greedy (x window : Nat) (sent handled : List Nat) : Prop :=
  handled.length = sent.length ∧ ∀ i < sent.length,
    handled[i]! = if i < x then sent[i]! else max sent[i]! (handled[i - x]! + window)

theorem greedy_fold {x window} (positive : 1 ≤ x) (later : List Nat) {sent} {handled : Array Nat}
    (greedy : Greedy x window sent handled.toList) :
    Greedy x window (sent ++ later) (later.foldl (release x window) handled).toList := by
  induction later generalizing sent handled with
  | nil => simpa
  | cons time later ih =>
    rw [List.append_cons]
    obtain ⟨length, recurrence⟩ := greedy
    refine ih ⟨by simpa [release], fun i _ => ?_⟩
    have := recurrence i
    grind [release]

theorem greedy_inOrder {x window sent handled} (valid : Valid x sent)
    (greedy : Greedy x window sent handled) : InOrder handled := by
  obtain ⟨positive, order⟩ := valid
  obtain ⟨length, recurrence⟩ := greedy
  intro i j before inside
  induction j using Nat.strongRecOn generalizing i with
  | ind j ih =>
    have := order i j before (by omega)
    have := fun _ : x ≤ j => ih (j - x) (by omega) (i - x) (by omega) (by omega)
    rw [recurrence i (by omega), recurrence j (by omega)]
    split <;> split <;> omega

/-- Leaving early never delays a later request, so no allowed schedule is earlier anywhere. -/
theorem greedy_is_earliest {x y sent handled other} (positive : 1 ≤ x)
    (greedy : Greedy x (second * y) sent handled) (allowed : Allowed x y sent other) :
    ∀ i < sent.length, handled[i]! ≤ other[i]! := by
  obtain ⟨length, after, order, limit⟩ := allowed
  intro i inside
  induction i using Nat.strongRecOn with
  | ind i ih =>
    rw [greedy.2 i inside]
    have := after i inside
    split
    · assumption
    · have gap := (limit_is_spacing order).mp limit (i - x) (by omega)
      rw [Nat.sub_add_cancel (by omega)] at gap
      have := ih (i - x) (by omega) (by omega)
      omega

theorem solve_is_answer {x y sent} (valid : Valid x sent) : IsAnswer x y sent (solve x y sent) := by
  have greedy : Greedy x (second * y) sent (solve x y sent) :=
    greedy_fold valid.1 sent (sent := []) (by simp [Greedy])
  have order := greedy_inOrder valid greedy
  refine ⟨⟨greedy.1, fun i inside => ?_, order, (limit_is_spacing order).mpr fun i inside => ?_⟩,
    fun _ => greedy_is_earliest valid.1 greedy⟩
  · rw [greedy.2 i inside]
    split <;> omega
  · rw [greedy.2 (i + x) (greedy.1 ▸ inside), if_neg (by omega), Nat.add_sub_cancel]
    omega

/-- The executable answers only the inputs that `solve_is_answer` covers. -/
theorem valid_of_isValid {x sent} (checked : isValid x sent) : Valid x sent := by
  simp only [isValid, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at checked
  refine ⟨checked.1, fun i j before inside => ?_⟩
  induction before with
  | refl => exact Nat.le_refl _
  | @step j _ ih =>
    have := checked.2 _ (List.getElem_mem (n := j) (by simp; omega))
    grind

end RateLimiter
