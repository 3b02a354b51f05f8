import CoffeeBreak.Algorithm
import Text

def main : IO Unit := Text.answerCases CoffeeBreak.solve
