"""Plays a student's part in "Find my mistake"."""

from playwright.sync_api import expect


def unfold(user, name):
    user.page.get_by_role("heading", name=name, exact=True).click()


def asked_input(user):
    user.press("Copy the input")
    user.sees("#hunt-copy-status", "Copied")
    return user.copied()


def give(user, output):
    user.page.locator("#printed").fill(output)
    user.press("Check")


def answer_with(user, program):
    """Plays one round, and returns whether another input follows."""
    give(user, program(asked_input(user)))
    expect(user.page.locator("#printed")).to_have_value("")
    return user.page.locator("#hunt-next").is_visible()
