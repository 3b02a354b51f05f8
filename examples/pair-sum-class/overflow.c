#include <stdio.h>

int main(void) {
    int n, target, numbers[100]; /* too narrow for the large group */
    scanf("%d %d", &n, &target);
    for (int i = 0; i < n; i++) {
        long long number;
        scanf("%lld", &number);
        numbers[i] = (int)number;
        for (int j = 0; j < i; j++)
            if (numbers[i] + numbers[j] == target) return printf("%d %d\n", j + 1, i + 1) < 0;
    }
    puts("none");
}
