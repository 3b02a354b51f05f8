from answerkey.aws.handler import handler_for
from answerkey.problems.mexanization import PROBLEM

handler = handler_for(PROBLEM)
