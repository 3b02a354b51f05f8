// Cuts the time since the earlier request to 32 bits.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int x, y, n;
    char slash;
    cin >> x >> slash >> y >> n;
    long long window = y * 1000000000LL;
    vector<long long> t(n);
    for (int i = 0; i < n; ++i) {
        cin >> t[i];
        if (i >= x) {
            long long earlier = t[i - x];
            if (t[i] < earlier || unsigned(t[i] - earlier) < window) t[i] = earlier + window;
        }
        cout << t[i] << ' ';
    }
    cout << '\n';
}
