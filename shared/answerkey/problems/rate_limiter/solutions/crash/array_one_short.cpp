// Numbers the requests from 1 in an array of exactly 100,000.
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
    vector<long long> t(100000);
    for (int i = 1; i <= n; ++i) {
        cin >> t.at(i);
        if (i > x) t[i] = max(t[i], t[i - x] + window);
        cout << t[i] << ' ';
    }
    cout << '\n';
}
