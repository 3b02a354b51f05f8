// Sorts all the earlier times again for each request. O(N^2 log N).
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
        sort(t.begin(), t.begin() + i);
        if (i >= x) t[i] = max(t[i], t[i - x] + window);
        cout << t[i] << ' ';
    }
    cout << '\n';
}
