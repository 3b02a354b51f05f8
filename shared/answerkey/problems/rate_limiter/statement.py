"""The statement of the rate limiter, in English and in Russian."""

from answerkey.problems.statement import Statement

STATEMENTS = {
    "en": Statement(
        title="Rate Limiter",
        story=(
            "An impatient reader keeps reloading a news page. To protect the server, the "
            "requests join a queue, and leave it in the order in which they arrived.\n\n"
            "The limit X / Y lets at most X requests leave in any Y seconds. To be exact, if a "
            "request leaves at time T, then the request X places after it may leave at "
            "T + Y seconds or later, but not before. Several requests may leave at the same "
            "time if the limit allows it.\n\n"
            "Each request leaves as early as it can, but never before it arrives. Find when each "
            "request leaves. All times are in nanoseconds, and a second is 10⁹ nanoseconds."
        ),
        input=(
            "The first line holds the limit as X / Y: two integers, with a space, a slash and a "
            "space between them. At least one of X and Y is 1. The second line holds N, the "
            "number of requests. The third line holds N integers: the times at which the "
            "requests arrive. The times do not decrease, and some may be equal."
        ),
        output="Print one line of N integers: the times at which the requests leave, in order.",
    ),
    "ru": Statement(
        title="Ограничитель частоты",
        story=(
            "Нетерпеливый читатель раз за разом обновляет страницу новостей. Чтобы защитить "
            "сервер, запросы ставят в очередь, и они покидают её в порядке поступления.\n\n"
            "Ограничение X / Y выпускает не больше X запросов за любые Y секунд. Точнее, если "
            "запрос вышел в момент T, то запрос, стоящий на X мест позже, может выйти в момент "
            "T + Y секунд или позднее, но не раньше. Несколько запросов могут выйти "
            "одновременно, если ограничение это позволяет.\n\n"
            "Каждый запрос выходит как можно раньше, но не раньше, чем поступил. Найдите момент "
            "выхода каждого запроса. Время измеряется в наносекундах; секунда равна 10⁹ наносекунд."
        ),
        input=(
            "Первая строка содержит ограничение в виде X / Y: два целых числа, между которыми "
            "стоят пробел, косая черта и пробел. Хотя бы одно из чисел X и Y равно 1. Во второй "
            "строке дано N — число запросов. В третьей даны N целых чисел — моменты поступления "
            "запросов. Они не убывают, и среди них могут быть равные."
        ),
        output="Выведите строку из N целых чисел: моменты выхода запросов по порядку.",
    ),
}
