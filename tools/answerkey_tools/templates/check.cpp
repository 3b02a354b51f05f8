// Compares an output with the answer, token by token. It can be called in two ways:
//   check INPUT OUTPUT ANSWER [REPORT]          as testlib's checkers are
//   check INPUT ANSWER FEEDBACK_DIR < OUTPUT    as Kattis and DOMjudge do, after a conversion
#include <fstream>
#include <iostream>
#include <string>

#ifdef EJUDGE
const int WRONG = 5, FAILED = 6;
#else
const int WRONG = 1, FAILED = 3;
#endif

std::string next_token(std::istream& text) {
    std::string token;
    text.width(100);  // far longer than any token of the answer
    text >> token;
    return token;
}

bool same(std::istream& answer, std::istream& output, std::ostream& report) {
    for (long long index = 1;; index++) {
        std::string expected = next_token(answer), found = next_token(output);
        if (expected != found) {
            for (char& letter : found)
                if (letter < '!' || letter > '~') letter = '?';
            report << "wrong answer: token " << index << ": expected "
                   << (expected.empty() ? "the end" : expected) << ", found "
                   << (found.empty() ? "the end" : found) << std::endl;
            return false;
        }
        if (expected.empty()) {
            report << "ok " << index - 1 << " tokens" << std::endl;
            return true;
        }
    }
}

int main(int count, char** words) {
    std::ios::sync_with_stdio(false);
    if (count < 4) {
        std::cerr << "usage: check INPUT OUTPUT ANSWER [REPORT]\n";
        return FAILED;
    }
    std::ofstream report(std::string(words[3]) + "/judgemessage.txt");
    bool is_kattis = report.is_open();  // only a folder can hold that file
    std::ifstream answer(words[is_kattis ? 2 : 3], std::ios::binary);
    if (answer.peek() == std::ifstream::traits_type::eof()) {
        std::cerr << "the answer is missing or empty\n";
        return FAILED;
    }
    if (is_kattis) return same(answer, std::cin, report) ? 42 : 43;
    std::ifstream output(words[2], std::ios::binary);
    if (count > 4) report.open(words[4]);
    return same(answer, output, count > 4 ? report : std::cerr) ? 0 : WRONG;
}
