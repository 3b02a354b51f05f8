/-! The judges' layout, for the three executables. Nothing here is proved. -/

namespace Text

/-- The next line's numbers. The `/` of a rate is skipped. -/
def readLine : IO (List Nat) := do
  let line ← (← IO.getStdin).getLine
  let words := (line.split Char.isWhitespace).toList.map (·.copy)
  (words.filter (· ∉ ["", "/"])).mapM fun word =>
    word.toNat?.elim (throw (.userError s!"{word} is not a number")) pure

/-- A line with a count, then a line with that many numbers. -/
def readRow : IO (List Nat) := do
  let count ← readLine
  let row ← readLine
  unless count == [row.length] do throw (.userError "a row must be as long as its count says")
  return row

def printRow (row : List Nat) : IO Unit :=
  IO.println (" ".intercalate (row.map toString))

/-- A line with the number of cases, then a row for each. -/
def answerCases (solve : List Nat → List Nat) : IO Unit := do
  let [cases] ← readLine | throw (.userError "the first line must be the number of cases")
  for _ in [0:cases] do
    printRow (solve (← readRow))

end Text
