"""`make demo` and `make dev`: solves the official samples on a local stack."""

import shlex
import signal
import sys
import textwrap
from typing import Any

import requests

from answerkey_tools.client.links import Links
from scripts import offline
from scripts.local_stack import NAME, ROOT, LocalStack, local_stack, wait_for

SAMPLES = ROOT / "samples"
WAYS_IN = """\
curl -sS --aws-sigv4 aws:amz:us-east-1:execute-api -u testing:testing \\
  --data-binary @samples/coffee-break/1.in "$API/coffee-break/solve"
curl -sS -d @events/coffee-break/direct.json "$INVOKE"
curl -sS -T samples/mexanization/1.in "$BUCKET/inputs/mexanization/1.in"
curl -sf --retry 8 --retry-all-errors "$BUCKET/results/mexanization/1.in.out"
"""


def main() -> int:
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)  # clean up as for Ctrl-C
    try:
        with local_stack(lambda step: print(step, flush=True), web_page=True) as stack:
            print("Solving the samples (the first call starts each function)", flush=True)
            link = Links(stack).create("demo", days=1)
            right = solve_samples(stack) & solve_by_link(link)
            if "--keep" in sys.argv:
                print(commands(stack, link), flush=True)
                signal.pause()
    except KeyboardInterrupt:
        right = "--keep" in sys.argv
    except (RuntimeError, TimeoutError) as error:
        sys.exit(str(error))
    print("\nThe local stack has been stopped and removed.")
    return 0 if right else 1


def solve_samples(stack: LocalStack) -> bool:
    verdicts = []
    for problem in sorted(path.parent.name for path in SAMPLES.glob("*/1.in")):
        response = stack.call("POST", f"/{problem}/solve", sample(problem, "in"))
        verdicts.append(show(f"POST /{problem}/solve", problem, response.content))
    path = "coffee-break/sample.in"
    stack.put(f"inputs/{path}", sample("coffee-break", "in"))
    title = f"S3 upload to inputs/{path}, recorded as {stack.record(path)['status']}"
    verdicts.append(show(title, "coffee-break", stack.get(f"results/{path}.out") or b""))
    return all(verdicts)


def solve_by_link(link: str) -> bool:
    api, token = link.split("/app#")
    problem, as_link = "mexanization", {"Authorization": f"Bearer {token}"}
    job = requests.post(f"{api}/link/{problem}/jobs", headers=as_link, timeout=60).json()
    form, file = job["upload"], {"file": sample(problem, "in")}
    requests.post(form["url"], form["fields"], files=file, timeout=60).raise_for_status()

    def download() -> Any:
        return requests.get(api + job["status_path"], headers=as_link, timeout=60).json()[
            "download"
        ]

    answer = requests.get(wait_for("the job's answer", download)["url"], timeout=60).content
    return show(f"A job through a link: POST /link/{problem}/jobs", problem, answer)


def sample(problem: str, suffix: str) -> bytes:
    return (SAMPLES / problem / f"1.{suffix}").read_bytes()


def show(title: str, problem: str, answer: bytes) -> bool:
    right = answer == sample(problem, "out")
    print(f"\n{title}")
    for label, text in (("input", sample(problem, "in")), ("answer", answer)):
        print(f"  {label}:\n{textwrap.indent(text.decode().rstrip(), '    ')}")
    print(f"  {'matches' if right else 'DIFFERS FROM'} the official answer")
    return right


def variables(stack: LocalStack, link: str) -> dict[str, str]:
    """The docs' commands use the first four. The rest point boto3 and SAM at the stack."""
    function = stack.outputs["CoffeeBreakFunctionName"]
    return {
        "API": stack.api,
        "INVOKE": f"{stack.endpoint}/2015-03-31/functions/{function}/invocations",
        "BUCKET": f"{stack.endpoint}/{stack.bucket}",
        "TOKEN": link.partition("#")[2],
        **offline.settings(stack.endpoint),
    }


def commands(stack: LocalStack, link: str) -> str:
    settings = variables(stack, link).items()
    exports = " \\\n    ".join(f"{name}={shlex.quote(value)}" for name, value in settings)
    return f"""
The stack runs until Ctrl-C. Open its web page:

  {link}

Or paste this into another terminal, in this folder:

  unset AWS_PROFILE AWS_SESSION_TOKEN
  export {exports}

There, `--stack {NAME}` and other AWS tools use this stack. Try HTTP, direct invoke and S3:

{textwrap.indent(WAYS_IN, "  ")}"""


if __name__ == "__main__":
    sys.exit(main())
