import Mexanization.Algorithm
import Text

def main : IO Unit := Text.answerCases Mexanization.solve
