/-! The shipped kernel divides by multiplying with a reciprocal, scaled and rounded up. -/

namespace CoffeeBreak

variable {number divisor reciprocal scale error estimate : Nat}

theorem estimate_is_exact (over : reciprocal * divisor = scale + error)
    (small : number * error < (divisor - number % divisor) * scale) :
    number * reciprocal / scale = number / divisor := by
  have positive : 0 < divisor := Nat.pos_of_ne_zero (by rintro rfl; simp at small)
  obtain ⟨gap, full⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt (Nat.mod_lt number positive))
  have whole := Nat.div_add_mod number divisor
  rw [show divisor - number % divisor = gap by omega] at small
  generalize number / divisor = quotient, number % divisor = remainder at *
  have product : number * reciprocal * divisor
      = quotient * scale * divisor + remainder * scale + number * error := by grind
  have next : (quotient + 1) * scale * divisor
      = quotient * scale * divisor + remainder * scale + gap * scale := by grind
  exact Nat.div_eq_of_lt_le (Nat.le_of_mul_le_mul_right (by omega) positive)
    (Nat.lt_of_mul_lt_mul_right (a := divisor) (by omega))

/-- So no answer depends on how the reciprocal was rounded. -/
theorem remainder_checks_estimate {remainder : Nat} (left : estimate * divisor + remainder = number)
    (fits : remainder < divisor) : number / divisor = estimate ∧ number % divisor = remainder :=
  (Nat.div_mod_unique (by omega)).mpr ⟨by grind, fits⟩

end CoffeeBreak
