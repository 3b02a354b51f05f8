"""The statement of Coffee Break, in English and in Russian."""

from answerkey.problems.statement import Statement

STATEMENTS = {
    "en": Statement(
        title="Coffee Break",
        story=(
            "A corridor has n + 2 rooms in a row, numbered from 0 to n + 1, each with a coffee "
            "machine. When the break starts, rooms 1 to n hold a₁, a₂, …, aₙ students. The "
            "teachers want to gather as many as they can in one room, using only the lights.\n\n"
            "In one move they choose a room from 1 to n, and switch its light off and on again. "
            "If the room holds x students, then x / 2 of them, rounded down, go to the room on "
            "the left, and as many go to the room on the right. So one student stays if x is "
            "odd, and none if x is even. Students who reach room 0 or room n + 1 never leave.\n\n"
            "The teachers may make any number of moves, or none, in any order, and may choose a "
            "room many times. For each room from 1 to n, find the most students that it can come "
            "to hold. Each room is a separate question, which starts from the same first state."
        ),
        input=(
            "The first line holds t, the number of cases. Each case takes two lines. The first "
            "holds n. The second holds n integers a₁, a₂, …, aₙ: the students in rooms 1 to n."
        ),
        output=(
            "For each case, print one line of n integers: the most students that can be "
            "gathered in room 1, in room 2, and so on to room n."
        ),
    ),
    "ru": Statement(
        title="Кофе-брейк",
        story=(
            "Вдоль коридора идут n + 2 комнаты с номерами от 0 до n + 1, и в каждой стоит "
            "кофемашина. В начале перерыва в комнатах с 1 по n находятся a₁, a₂, …, aₙ "
            "школьников. Учителя хотят, управляя только светом, собрать в одной комнате как "
            "можно больше школьников.\n\n"
            "За один ход они выбирают комнату с номером от 1 до n, гасят в ней свет и зажигают "
            "его снова. Если в комнате x школьников, то x / 2 из них (с округлением вниз) "
            "переходят в соседнюю комнату слева и столько же — в соседнюю справа. При нечётном x "
            "остаётся один школьник, при чётном — никто. Из комнат 0 и n + 1 никто не уходит.\n\n"
            "Ходов может быть сколько угодно, в том числе ни одного. Их порядок любой, и одну "
            "комнату можно выбирать много раз. Для каждой комнаты с 1 по n найдите, сколько "
            "школьников удастся в ней собрать в лучшем случае. Для каждой комнаты задача "
            "решается отдельно, из одного и того же начального положения."
        ),
        input=(
            "Первая строка содержит t — число наборов данных. Каждый набор занимает две строки. "
            "В первой дано n. Во второй даны n целых чисел a₁, a₂, …, aₙ — число школьников в "
            "комнатах с 1 по n."
        ),
        output=(
            "Для каждого набора выведите строку из n целых чисел: наибольшее число школьников, "
            "которых можно собрать в комнате 1, в комнате 2 и так далее до комнаты n."
        ),
    ),
}
