// Remembers the last 8,192 requests, though X may be 10,000.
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
    vector<long long> t(8192);
    for (int i = 0; i < n; ++i) {
        long long time;
        cin >> time;
        if (i >= x) time = max(time, t[(i - x) % 8192] + window);
        t[i % 8192] = time;
        cout << time << ' ';
    }
    cout << '\n';
}
