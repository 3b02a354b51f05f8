"""The statement, in English and Russian."""

from answerkey.problems.statement import Statement

STATEMENTS = {
    "en": Statement(
        title="MEXanization",
        story=(
            "A multiset is a collection of numbers in which a number may occur more than once. Its "
            "MEX is the smallest non-negative integer that does not occur in it. For example, the "
            "MEX of {1, 4} is 0, and the MEX of {0, 0, 1, 2, 5} is 3.\n\n"
            "In one operation you choose one or more elements of a multiset, remove them, and put "
            "in one new element: the MEX of those that you removed. You may choose equal elements, "
            "and you need not choose every copy of a number.\n\n"
            "You may do any number of operations, or none, but exactly one element must be left at "
            "the end. The score of a multiset is the largest value that this element can have. For "
            "example, {7} scores 7, with no operation. {4, 7} scores 2: replace 4 by 0, replace 7 "
            "by 0, replace one 0 by 1, and then replace 0 and 1 together by 2.\n\n"
            "You are given an array of n non-negative integers. For each i from 1 to n, find the "
            "score of the multiset of its first i elements. Each score is found separately: "
            "operations do not change the array."
        ),
        input=(
            "The first line holds t, the number of cases. Each case takes two lines. The first "
            "holds n, the length of the array. The second holds its n elements, separated by "
            "spaces. An element may be larger than n."
        ),
        output=(
            "For each case, print one line of n integers. Number i on the line is the score of the "
            "first i elements."
        ),
    ),
    "ru": Statement(
        title="MEXанизация",
        story=(
            "Мультимножество — это набор чисел, в котором числа могут повторяться. Его MEX — "
            "наименьшее целое неотрицательное число, которого в нём нет. Например, MEX набора "
            "{1, 4} равен 0, а MEX набора {0, 0, 1, 2, 5} равен 3.\n\n"
            "За одну операцию вы выбираете один или несколько элементов мультимножества, убираете "
            "их и кладёте один новый элемент: MEX убранных. Можно выбирать равные элементы, и не "
            "обязательно брать все копии числа.\n\n"
            "Операций можно сделать сколько угодно или не делать вовсе, но в конце должен остаться "
            "ровно один элемент. Назовём ценой мультимножества наибольшее возможное значение этого "
            "элемента. Например, цена {7} равна 7: операции не нужны. Цена {4, 7} равна 2: заменим "
            "4 на 0, затем 7 на 0, затем один 0 на 1 и, наконец, 0 и 1 вместе на 2.\n\n"
            "Дан массив из n целых неотрицательных чисел. Для каждого i от 1 до n найдите цену "
            "мультимножества из первых i его элементов. Каждая цена считается отдельно: операции "
            "не меняют массив."
        ),
        input=(
            "В первой строке записано t — количество наборов входных данных. Каждый набор занимает "
            "две строки. В первой записано n — длина массива. Во второй через пробел записаны n "
            "его элементов. Элемент может быть больше n."
        ),
        output=(
            "Для каждого набора выведите строку из n целых чисел. Число с номером i в ней — цена "
            "первых i элементов."
        ),
    ),
}
