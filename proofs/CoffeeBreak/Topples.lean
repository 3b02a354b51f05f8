import CoffeeBreak.Statement

/-!
A switch in a room of x students is x / 2 *topples*, each of which sends one student each way. What
the corridor holds depends only on how often each room has toppled.
-/

namespace CoffeeBreak

/-- How often each room topples. -/
abbrev Topples := Nat → Nat

/-- After these topples, the room holds at most one student. -/
def Settles (start : Corridor) (topples : Topples) (room : Nat) : Prop :=
  start room + topples (room - 1) + topples (room + 1) ≤ 2 * topples room + 1

/-- A plan of topples that settles all of rooms 1 to n but the target. -/
def SettlesOthers (n : Nat) (start : Corridor) (target : Nat) (plan : Topples) : Prop :=
  ∀ room, 1 ≤ room → room ≤ n → room ≠ target → Settles start plan room

/-- These topples turn `start` into `students`, in rooms 1 to n. -/
def Gives (n : Nat) (start : Corridor) (topples : Topples) (students : Corridor) : Prop :=
  ∀ room, 1 ≤ room → room ≤ n →
    students room + 2 * topples room = start room + topples (room - 1) + topples (room + 1)

def Topples.switch (topples : Topples) (room : Nat) (students : Corridor) : Topples :=
  fun other => if other = room then topples room + students room / 2 else topples other

variable {n target room : Nat} {start students : Corridor} {topples plan : Topples}

theorem switch_is_topples (gives : Gives n start topples students) (inside : 1 ≤ room) :
    Gives n start (topples.switch room students) (switchOff room students) := by
  intro other _ _
  have := gives other
  grind [Topples.switch, switchOff]

/-- No room has toppled more often than the plan says, but for one more topple each time that the
target did: one more student on a settled side pushes at most one back. -/
def Within (target : Nat) (plan topples : Topples) : Prop :=
  ∀ room, topples room ≤ plan room + topples target

/-- Whichever switch comes next, it stays within every plan that settles the other rooms. -/
theorem switch_stays_within (settles : SettlesOthers n start target plan)
    (gives : Gives n start topples students) (within : Within target plan topples)
    (low : 1 ≤ room) (high : room ≤ n) : Within target plan (topples.switch room students) := by
  intro other
  have := gives room low high
  have := settles room low high
  have := within other
  have := within (room - 1)
  have := within (room + 1)
  grind [Topples.switch, Settles]

/-- What switches in rooms other than the target can make of `start`, and with which topples. -/
inductive Switched (n : Nat) (start : Corridor) (target : Nat) : Corridor → Topples → Prop
  | itself : Switched n start target start fun _ => 0
  | switch {students : Corridor} {topples : Topples} (room : Nat) :
      Switched n start target students topples → 1 ≤ room → room ≤ n → room ≠ target →
      Switched n start target (switchOff room students) (topples.switch room students)

theorem Switched.spec (switched : Switched n start target students topples) :
    Gives n start topples students ∧ topples target = 0 ∧
      ∀ plan, SettlesOthers n start target plan → Within target plan topples := by
  induction switched with
  | itself => simp [Gives, Within]
  | switch room _ low high other ih =>
    obtain ⟨gives, alone, within⟩ := ih
    exact ⟨switch_is_topples gives low, by grind [Topples.switch],
      fun plan settles => switch_stays_within settles gives (within plan settles) low high⟩

/-- Two ways to leave every other room with 0 or 1 use the same topples, and end alike. -/
theorem order_does_not_matter {others : Corridor} (one : Switched n start target students topples)
    (another : Switched n start target others plan)
    (settled : ∀ room, 1 ≤ room → room ≤ n → room ≠ target → students room ≤ 1 ∧ others room ≤ 1) :
    topples = plan ∧ ∀ room, 1 ≤ room → room ≤ n → students room = others room := by
  obtain ⟨gives, _, within⟩ := one.spec
  obtain ⟨planGives, _, planWithin⟩ := another.spec
  have fewer := within plan fun room low high _ => by
    have := planGives room low high; have := settled room; grind [Settles]
  have more := planWithin topples fun room low high _ => by
    have := gives room low high; have := settled room; grind [Settles]
  obtain rfl : topples = plan := funext fun room => by have := fewer room; have := more room; omega
  exact ⟨rfl, fun room low high => by
    have := gives room low high; have := planGives room low high; omega⟩

/-- No switches, the target's own among them, bring it more than such a plan does. -/
theorem target_is_best_left_alone (settles : SettlesOthers n start target plan)
    (low : 1 ≤ target) (high : target ≤ n) (reaches : Reaches n start students) :
    students target ≤ start target + plan (target - 1) + plan (target + 1) := by
  have ⟨topples, gives, within⟩ :
      ∃ topples, Gives n start topples students ∧ Within target plan topples := by
    induction reaches with
    | itself => exact ⟨fun _ => 0, by simp [Gives], by simp [Within]⟩
    | switch room _ low high ih =>
      obtain ⟨_, gives, within⟩ := ih
      exact ⟨_, switch_is_topples gives low, switch_stays_within settles gives within low high⟩
  have := gives target low high
  have := within (target - 1)
  have := within (target + 1)
  omega

/-- How many of the plan's topples are still to come, in the rooms below a number. -/
def toCome (plan topples : Topples) : Nat → Nat
  | 0 => 0
  | room + 1 => toCome plan topples room + (plan room - topples room)

theorem toCome_switch (fits : topples room + students room / 2 ≤ plan room) (stop : Nat) :
    toCome plan (topples.switch room students) stop + (if room < stop then students room / 2 else 0)
      = toCome plan topples stop := by
  induction stop <;> grind [toCome, Topples.switch]

/-- Switching any other room of two or more, until there is none, comes to an end. -/
theorem others_can_be_settled (settles : SettlesOthers n start target plan) :
    ∃ students topples, Reaches n start students ∧ Gives n start topples students ∧
      topples target = 0 ∧ SettlesOthers n start target topples := by
  let rec go (students : Corridor) (topples : Topples) (reaches : Reaches n start students)
      (gives : Gives n start topples students) (within : Within target plan topples)
      (alone : topples target = 0) : ∃ students topples, Reaches n start students ∧
        Gives n start topples students ∧ topples target = 0 ∧
        SettlesOthers n start target topples := by
    by_cases crowded : ∃ room, 1 ≤ room ∧ room ≤ n ∧ room ≠ target ∧ 2 ≤ students room
    · obtain ⟨room, low, high, other, _⟩ := crowded
      have next := switch_stays_within settles gives within low high
      have : toCome plan (topples.switch room students) (n + 1) < toCome plan topples (n + 1) := by
        have := next room
        have := @toCome_switch room students topples plan (by grind [Topples.switch]) (n + 1)
        grind
      exact go _ _ (reaches.switch room low high) (switch_is_topples gives low) next
        (by grind [Topples.switch])
    · refine ⟨students, topples, reaches, gives, alone, fun room low high _ => ?_⟩
      have := gives room low high
      grind [Settles]
  termination_by toCome plan topples (n + 1)
  exact go start (fun _ => 0) .itself (by simp [Gives]) (by simp [Within]) rfl

end CoffeeBreak
