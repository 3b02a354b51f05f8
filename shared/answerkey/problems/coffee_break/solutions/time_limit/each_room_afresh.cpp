// Settles both sides again for each room. O(n^2).
#include <iostream>
#include <vector>
using namespace std;

vector<long long> pushed(const vector<int>& a) {
    vector<long long> out = {0};
    vector<int> gaps;
    for (int i = 1; i <= (int)a.size(); ++i) {
        long long x = a[i - 1] + out.back(), sent = 0;
        gaps.push_back(i);
        while (!gaps.empty() && x > i - gaps.back()) {
            sent += i - gaps.back();
            x -= i - gaps.back() + 1;
            gaps.pop_back();
        }
        if (gaps.empty()) {
            sent += x / (i + 1) * i;
            x %= i + 1;
            if (x > 0) gaps.push_back(x);
        } else {
            gaps.back() += x;
        }
        out.push_back(sent + x);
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
        for (int i = 0; i < n; ++i) {
            auto left = pushed({a.begin(), a.begin() + i});
            auto right = pushed({a.rbegin(), a.rend() - i - 1});
            cout << left.back() + a[i] + right.back() << ' ';
        }
        cout << '\n';
    }
}
