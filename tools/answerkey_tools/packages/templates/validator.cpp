// Checks that standard input keeps the limits, in the exact layout: one space between numbers,
// LF after every line, no needless zero or sign, and nothing after the last case.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

const int VALID = $valid, INVALID = $invalid;  // exit codes
int line = 1;

void require(bool holds, const std::string& fault) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line, fault.c_str());
    std::exit(INVALID);
}

void expect(const char* text) {
    for (; *text; text++) {
        if (std::getchar() == *text) continue;
        require(*text != '\n', "expected LF, the end of the line");
        require(false, std::string("expected '") + *text + "'");
    }
    line += text[-1] == '\n';
}

long long within(long long value, const char* name, long long low, long long high) {
    if (value < low || value > high)
        require(false, std::string(name) + " is " + std::to_string(value) + ", not from " +
                           std::to_string(low) + " to " + std::to_string(high));
    return value;
}

long long number(const char* name, long long low, long long high) {
    std::string word;
    int next;
    while ((next = std::getchar()) > ' ' && word.size() < 21) word += char(next);
    std::ungetc(next, stdin);
    long long value = std::strtoll(word.c_str(), nullptr, 10);
    // Only the plain spelling of a 64-bit integer comes back the same.
    if (std::to_string(value) != word) require(false, std::string(name) + " is not a plain integer");
    return within(value, name, low, high);
}

int main() {
    std::vector<long long> v;
    long long cases = 1, total = 0;
    $first_line
    expect("\n");
    while (cases--) {
        v.resize(number($count));
        total += v.size();
        expect("\n");
        for (std::size_t i = 0; i < v.size(); i++) {
            if (i) expect(" ");
            v[i] = number($value);
        }
        $row_rules
        expect("\n");
    }
    $total
    require(std::getchar() == EOF, "data after the last case");
    return VALID;
}
