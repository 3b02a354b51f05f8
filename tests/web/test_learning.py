"""Finding a mistake, the hints and the editorial, and the page in Russian."""

import re

import pytest
from playwright.sync_api import expect

import answerkey
from answerkey import problems
from answerkey_tools.client.links import Links
from tests.support.zips import zipped
from tests.web.browser import PHONE
from tests.web.hunting import answer_with, unfold

# Names, formulas, the judges, and the keys.
LATIN = r"answerkey|English|Codeforces|Yandex CodeRun|Ctrl|Enter|MEX|zip|\w+\.(in|out|json)"


def test_a_student_climbs_to_an_overflow_and_gets_a_small_case(user):
    def in_31_bits(text):
        lines = answerkey.solve("coffee-break", text).decode().splitlines()
        return "\n".join(" ".join(str(int(a) % 2**31) for a in line.split()) for line in lines)

    user.open()
    unfold(user, "Find my mistake")
    for _ in range(2):
        assert answer_with(user, in_31_bits)
    user.page.reload()
    user.sees("#ladder", re.compile("Unlikely now: state that is left.*→ Large values", re.S))
    assert not all(answer_with(user, in_31_bits) for _ in range(6))
    given, right, mine = user.page.locator("#hunt-result pre").all_text_contents()
    assert answerkey.solve("coffee-break", given).decode() == right != in_31_bits(given) + "\n"
    assert (mine, len(given.split()) < 10) == (in_31_bits(given), True)
    user.sees("#hunt-player", "Step 1 of")
    assert user.download("Download the failing input") == given.encode()
    user.press("I changed my program")
    user.sees("#ladder", re.compile("^[^✓]*→ Large values[^✓]*$"))
    assert answer_with(user, lambda text: answerkey.solve("coffee-break", text).decode())
    user.sees("#ladder", re.compile("→ Small cases.*✓ Large values", re.S))


def test_a_right_program_passes_the_whole_ladder_by_files(user):
    user.open("Rate Limiter")
    unfold(user, "Find my mistake")
    user.sees("#hunt-input", "/")
    archive = {"name": "out.zip", "mimeType": "application/zip", "buffer": zipped({"1.out": "1"})}
    user.page.locator("#printed-editor [type=file]").set_input_files(archive)
    user.sees("#hunt-status", "The output is a zip archive")
    for _ in range(8):
        shown = user.page.locator("#hunt-input").text_content()
        output = answerkey.solve("rate-limiter", user.download("Download the input"))
        user.drop("output.txt", output, on="#printed")
        expect(user.page.locator("#hunt-input:visible").filter(has_text=shown)).to_have_count(0)
    user.sees("#hunt-result", "Your program passed every input")


def test_an_old_output_is_not_judged_against_a_new_input(user, visit):
    user.open("Rate Limiter")
    unfold(user, "Find my mistake")
    first = user.page.locator("#hunt-input").filter(has_text="/").text_content()
    output = answerkey.solve("rate-limiter", first).decode()
    other = visit(beside=user)
    other.open("Rate Limiter")
    unfold(other, "Find my mistake")
    other.sees("#hunt-input", first)
    assert answer_with(user, lambda _: output)
    other.press("Русский")
    other.sees("#ladder", "→ Маленькие")
    other.press("English")
    user.page.reload()
    user.page.locator("#printed").fill(output)
    user.press("Check")
    user.sees("#hunt-status", "the same output as before")
    user.press("Start over")
    expect(user.page.locator("#printed")).to_have_value("")


def test_a_crash_on_a_larger_input_keeps_the_smaller_case(user):
    user.open()
    unfold(user, "Find my mistake")
    assert answer_with(
        user, lambda text: answerkey.solve("coffee-break", text).decode().replace("9", "8")
    )
    case = user.page.locator("#hunt-result pre").first.text_content()
    asked = user.page.locator("#hunt-input").text_content()
    user.press("It crashed, or never ended")
    expect(user.page.locator("#hunt-input")).not_to_have_text(asked)
    assert user.page.locator("#hunt-result pre").first.text_content() == case


def test_a_crash_is_followed_by_a_smaller_input(user):
    user.open("Rate Limiter")
    unfold(user, "Find my mistake")
    user.press("It crashed, or never ended")
    user.sees("#hunt-result", "on an input of 17 numbers")
    user.press("It crashed, or never ended")
    user.sees("#hunt-result", "on an input of 3 numbers")
    expect(user.page.locator("#hunt-next")).to_be_hidden()


def test_hints_come_one_at_a_time_and_the_editorial_only_with_its_link(user, stack, request):
    user.open("Rate Limiter")
    user.page.locator("#statement").evaluate("fold => fold.open = true")
    user.sees("#subtasks", re.compile(r"1\s+10\s+X\s=\s1"))
    user.sees("#example", problems.load("rate-limiter").samples[0][1].strip())
    unfold(user, "Hints")
    for count in range(1, 5):
        user.press(f"Show hint {count} of 4")
        expect(user.page.locator("#hints li")).to_have_count(count)
    expect(user.page.locator("#editorial")).to_be_hidden()
    user.link = Links(stack).create(request.node.name[-20:], 1, editorial=True)
    user.page.goto("about:blank")
    user.open("Rate Limiter")
    unfold(user, "Hints")
    user.page.locator("#editorial summary").click()
    user.sees("#editorial pre", "out[i] = max(t[i], out[i - X] + W)")
    expect(user.page.locator("#editorial table")).to_be_visible()


def test_a_russian_browser_meets_no_english(visit):
    def english():
        user.page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        labels = "[...document.querySelectorAll('[aria-label], [placeholder]')]"
        labels += ".map(one => `${one.ariaLabel ?? ''} ${one.placeholder ?? ''}`).join(' ')"
        text = user.page.locator("body").inner_text() + user.page.evaluate(labels)
        return re.findall("[A-Za-z]{3,}", re.sub(LATIN, "", text))

    user = visit(locale="ru-RU", viewport=PHONE)
    for problem in map(problems.load, problems.names()):
        user.open(problem.statements["ru"].title)
        user.page.locator("#generator").evaluate("form => form.hidden = false")
        user.solve(problem.samples[0][0], "77")
        user.sees("#player", "Шаг 1 из")
        user.page.locator("#player .player").press("End")
        assert english() == user.barriers() == []
    user.sees("#limits", "каждое из N чисел — от 1 до 10¹⁸")
    user.solve("1 / 1\n5\n1 2\n")
    user.sees("#solve-status", "ожидалось: 5 чисел, найдено: 2")
    user.drop("1.zip", zipped({"1.in": "1 / 1\n1\n5\n", "2.in": "1 / 1\n1\n-1\n", "3.out": "1"}))
    user.sees("#report", "меньше 0")
    assert english() == []
    user.press("English")
    user.sees("#report", re.compile("1 of 2 tests did not pass.*меньше 0", re.S))
    user.page.reload()
    user.sees("h1", "Rate Limiter")


@pytest.mark.slow
def test_a_large_generated_input_has_a_russian_name(visit):
    user = visit(locale="ru-RU")
    user.open(problems.load("coffee-break").statements["ru"].title)
    user.page.locator("#show-generator").click()
    user.page.locator("#size").fill("60000")
    user.page.locator("#generator button").click()
    expect(user.page.locator("#input-editor .preview strong")).to_have_text(
        re.compile("^[^A-Za-z]+$")
    )
