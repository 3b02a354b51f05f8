from answerkey.aws.handler import handler_for
from answerkey.problems.rate_limiter import PROBLEM

handler = handler_for(PROBLEM)
