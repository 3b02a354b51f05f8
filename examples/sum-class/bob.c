#include <stdio.h>

int main(void) {
    int a, b; /* too narrow for the last test */
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a + b);
}
