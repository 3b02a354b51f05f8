/-!
# The rate limiter (Yandex CodeRun 587): the rules

Requests are sent at the times `sent`, in nanoseconds, and wait in a queue. The limit `X / Y` lets
at most X of them be handled in any Y seconds. Each is handled as soon as that allows.

`list[i]!` is a list's number at place `i`, counted from 0.
-/

namespace RateLimiter

def second : Nat := 1000000000

def InOrder (times : List Nat) : Prop :=
  ∀ i j, i ≤ j → j < times.length → times[i]! ≤ times[j]!

/-- Wherever a span of `y` seconds starts, it holds at most `x` of the times. A span includes its
start and not its end: in the first sample, `1 / 1` handles requests exactly one second apart. -/
def KeepsLimit (x y : Nat) (times : List Nat) : Prop :=
  ∀ start, times.countP (fun time => start ≤ time ∧ time < start + second * y) ≤ x

/-- A schedule that breaks no rule. -/
structure Allowed (x y : Nat) (sent handled : List Nat) : Prop where
  every_request : handled.length = sent.length
  never_before_sent : ∀ i < sent.length, sent[i]! ≤ handled[i]!
  first_in_first_out : InOrder handled
  keeps_limit : KeepsLimit x y handled

/-- The answer is allowed, and no allowed schedule handles any request earlier. -/
def IsAnswer (x y : Nat) (sent answer : List Nat) : Prop :=
  Allowed x y sent answer ∧
    ∀ other, Allowed x y sent other → ∀ i < sent.length, answer[i]! ≤ other[i]!

/-- All that the proof needs of an input. The statement also bounds every number, and has X or Y
equal to 1. -/
def Valid (x : Nat) (sent : List Nat) : Prop :=
  1 ≤ x ∧ InOrder sent

end RateLimiter
