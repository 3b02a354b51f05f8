// Each student moves the nearest empty room one step closer. O(n * the number of students).
#include <iostream>
#include <vector>

// Element i is how many students the first i rooms can push into the next one.
std::vector<long long> pushed(const std::vector<int>& rooms) {
    std::vector<long long> out = {0};
    std::vector<int> gaps;  // the empty rooms so far; each of the others holds one student
    int room = 0;
    for (int students : rooms) {
        gaps.push_back(++room);
        long long sent = 0;
        for (long long waiting = students + out.back(); waiting > 0; --waiting) {
            if (gaps.empty()) gaps.push_back(0);  // room 0 acts as a gap that never runs out
            if (gaps.back() == room) {
                gaps.pop_back();
            } else {
                ++gaps.back();
                ++sent;
            }
        }
        out.push_back(sent);
    }
    return out;
}

int main() {
    std::ios::sync_with_stdio(false);
    int cases;
    std::cin >> cases;
    while (cases--) {
        int n;
        std::cin >> n;
        std::vector<int> rooms(n);
        for (int& students : rooms) std::cin >> students;
        auto left = pushed(rooms);
        auto right = pushed({rooms.rbegin(), rooms.rend()});
        for (int i = 0; i < n; ++i) {
            std::cout << left[i] + rooms[i] + right[n - 1 - i] << (i + 1 < n ? ' ' : '\n');
        }
    }
}
