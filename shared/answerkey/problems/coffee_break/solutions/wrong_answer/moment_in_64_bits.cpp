// Sums count * room number in 64 bits, which overflow only in the longest crowded cases.
#include <iostream>
#include <vector>
using namespace std;

vector<long long> pushed(const vector<int>& a) {
    vector<long long> out = {0};
    vector<int> gaps;
    unsigned long long moment = 0;  // no move changes the sum of count * room number
    long long empty = 0;  // the sum of the numbers of the empty rooms
    for (long long i = 1; i <= (long long)a.size(); ++i) {
        long long x = a[i - 1] + out.back();
        gaps.push_back(i);
        empty += i;
        while (!gaps.empty() && x > i - gaps.back()) {
            x -= i - gaps.back() + 1;
            empty -= gaps.back();
            gaps.pop_back();
        }
        if (gaps.empty()) x %= i + 1;
        if (gaps.empty() && x > 0) gaps.push_back(0);
        if (x > 0) gaps.back() += x;
        empty += x;
        moment += a[i - 1] * i;
        out.push_back((moment + empty - i * (i + 1) / 2) / (i + 1));
    }
    return out;
}

int main() {
    ios::sync_with_stdio(false);
    int t, n;
    cin >> t;
    while (t-- && cin >> n) {
        vector<int> a(n);
        for (int& x : a) cin >> x;
        auto left = pushed(a), right = pushed({a.rbegin(), a.rend()});
        for (int i = 0; i < n; ++i) cout << left[i] + a[i] + right[n - 1 - i] << ' ';
        cout << '\n';
    }
}
