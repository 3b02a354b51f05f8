from answerkey.aws.handler import handler_for
from answerkey.problems.coffee_break import PROBLEM

handler = handler_for(PROBLEM)
