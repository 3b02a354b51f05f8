// Walks back to the nearest empty room, where a stack would find it at once. O(n^2).
#include <iostream>
#include <vector>
using namespace std;

vector<long long> pushed(const vector<int>& a) {
    vector<long long> out = {0};
    vector<int> held(a.size() + 1);
    for (int i = 1; i <= (int)a.size(); ++i) {
        long long x = a[i - 1] + out.back(), sent = 0;
        while (x > 0) {
            int gap = i;
            while (held[gap]) --gap;
            if (gap == 0) {
                sent += x / (i + 1) * i;
                x %= i + 1;
            } else {
                held[gap] = 1;
            }
            if (x <= i - gap) {
                held[gap + x] = 0;
                sent += x;
                break;
            }
            sent += i - gap;
            x -= i - gap + 1;
        }
        out.push_back(sent);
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
