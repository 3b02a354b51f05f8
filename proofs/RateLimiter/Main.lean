import RateLimiter.Algorithm
import Text

open RateLimiter in
def main : IO Unit := do
  let [x, y] ← Text.readLine | throw (.userError "the first line must be X / Y")
  let sent ← Text.readRow
  unless isValid x sent do throw (.userError "X must be at least 1, and the times in order")
  Text.printRow (solve x y sent)
