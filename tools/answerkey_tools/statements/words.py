"""What every statement in one language says."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Words:
    language: str  # as Polygon names it
    input: str
    output: str
    samples: str
    limits: str
    values: str
    total: str
    sum_of: str
    resources: str
    credit: str
    subtasks: str
    scoring: str
    subtask: str
    points: str
    more_limits: str
    no_limits: str
    hints: str
    editorial: str


WORDS = {
    "en": Words(
        language="english",
        input="Input",
        output="Output",
        samples="Samples",
        limits="The input keeps these limits:",
        values="each of the {count} numbers is from {low} to {high}",
        total="the sum of {count} over all cases is from {low} to {high}",
        sum_of="sum of {count}",
        resources="Time limit: {seconds:g} s. Memory limit: {megabytes} MB.",
        credit="This problem and its samples come from {source}. The wording is new.",
        subtasks="Subtasks",
        scoring=(
            "A subtask gives all of its points or none. To earn it, pass every test that keeps "
            "its limits. A test may count for several subtasks."
        ),
        subtask="Subtask",
        points="Points",
        more_limits="Further limits",
        no_limits="none",
        hints="Hints",
        editorial="Editorial",
    ),
    "ru": Words(
        language="russian",
        input="Входные данные",
        output="Выходные данные",
        samples="Примеры",
        limits="Ограничения на входные данные:",
        values="каждое из {count} чисел — от {low} до {high}",
        total="сумма {count} по всем наборам — от {low} до {high}",
        sum_of="сумма {count}",
        resources="Ограничение времени: {seconds:g} с. Ограничение памяти: {megabytes} МБ.",
        credit="Источник задачи и примеров — {source}. Текст условия написан заново.",
        subtasks="Подзадачи",
        scoring=(
            "Баллы за подзадачу начисляются, только если пройдены все тесты, которые "
            "укладываются в её ограничения. Один тест может входить в несколько подзадач."
        ),
        subtask="Подзадача",
        points="Баллы",
        more_limits="Дополнительные ограничения",
        no_limits="нет",
        hints="Подсказки",
        editorial="Разбор",
    ),
}
