"""Direct invoke: a JSON object in, a JSON object out."""

import json

from answerkey.aws.calls import log_call, perform
from answerkey.aws.errors import RESULT_LIMIT, TooLargeError, document_of, fits
from answerkey.errors import InputError
from answerkey.problems import Problem


def invoke(problem: Problem, event: object) -> dict[str, object]:
    try:
        result = _result(problem, event)
    except InputError as error:
        log_call(problem, "invoke", error)
        return {"error": document_of(error)}
    log_call(problem, "invoke")
    return result


def _result(problem: Problem, event: object) -> dict[str, object]:
    if not isinstance(event, dict):
        raise InputError('the event must be a JSON object such as {"input": "..."}')
    result = perform(problem, event.get("operation", "solve"), event)
    if isinstance(result, dict):
        if len(json.dumps(result)) <= RESULT_LIMIT:
            return result
    elif len(result) <= RESULT_LIMIT and fits(output := result.decode()):
        return {"output": output}
    raise TooLargeError(problem.name)
