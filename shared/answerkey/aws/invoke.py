"""Direct invoke: a JSON object in, a JSON object out."""

import json

from answerkey.aws.calls import capacity_of, log_call, perform
from answerkey.aws.errors import RESULT_LIMIT, document_of, fits, result_too_large
from answerkey.errors import InputError
from answerkey.problems import Problem


def invoke(problem: Problem, event: object, context: object) -> dict[str, object]:
    try:
        result = _run(problem, event, context)
    except InputError as error:
        log_call(problem, "invoke", error)
        return {"error": document_of(error)}
    log_call(problem, "invoke")
    return result


def _run(problem: Problem, event: object, context: object) -> dict[str, object]:
    if not isinstance(event, dict):
        raise InputError('the event must be a JSON object such as {"input": "..."}')
    result, extras = perform(problem, event.get("operation", "solve"), event, capacity_of(context))
    if isinstance(result, dict):
        if len(json.dumps(result)) <= RESULT_LIMIT:
            return result | extras
    elif len(result) <= RESULT_LIMIT:
        output = result.decode()
        if fits(output):
            return {"output": output, **extras}
    raise result_too_large(problem.name)
