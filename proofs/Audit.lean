import Lean
import RateLimiter.Samples
import CoffeeBreak.Reciprocal
import CoffeeBreak.Samples
import Mexanization.Samples
import Mexanization.Shortcuts

/-! The three main theorems, and a check of what every theorem here assumes. -/

open RateLimiter in
example : ∀ x y sent, Valid x sent → IsAnswer x y sent (solve x y sent) := @solve_is_answer

open CoffeeBreak in
example : ∀ rooms, IsAnswer rooms (solve rooms) := solve_is_answer

open Mexanization in
example : ∀ array, IsAnswer array (solve array) := solve_is_answer

open Lean in
run_meta do
  let standard := [``propext, ``Classical.choice, ``Quot.sound]
  let problems := [`RateLimiter, `CoffeeBreak, `Mexanization]
  let header := (← getEnv).header
  for module in header.moduleNames, data in header.moduleData do
    if module.getRoot ∈ problems then
      for name in data.constNames do
        for assumed in ← collectAxioms name do
          unless assumed ∈ standard do throwError "{name} assumes {assumed}"
  for problem in problems do
    let name := problem ++ `solve_is_answer
    logInfo m!"{name} assumes only {← collectAxioms name}"
