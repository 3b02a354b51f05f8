// Keeps the numbers of the empty rooms in 16 bits.
#include <iostream>
#include <vector>
using namespace std;

vector<long long> pushed(const vector<int>& a) {
    vector<long long> out = {0};
    vector<unsigned short> gaps;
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
        auto left = pushed(a), right = pushed({a.rbegin(), a.rend()});
        for (int i = 0; i < n; ++i) cout << left[i] + a[i] + right[n - 1 - i] << ' ';
        cout << '\n';
    }
}
