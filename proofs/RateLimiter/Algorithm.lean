import RateLimiter.Statement

namespace RateLimiter

/-- The next request leaves when it is sent, or one window after the one `x` places before it. -/
def release (x window : Nat) (handled : Array Nat) (time : Nat) : Array Nat :=
  handled.push <|
    if handled.size < x then time else max time (handled[handled.size - x]! + window)

def solve (x y : Nat) (sent : List Nat) : List Nat :=
  (sent.foldl (release x (second * y)) #[]).toList

def isValid (x : Nat) (sent : List Nat) : Bool :=
  1 ≤ x && (sent.zip sent.tail).all fun (time, next) => time ≤ next

end RateLimiter
