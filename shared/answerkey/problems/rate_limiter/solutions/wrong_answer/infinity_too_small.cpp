// Searches for the time between the arrival and 10^18, though it may be later.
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
        long long high = 1000000000000000000;
        while (i >= x && t[i] < high) {
            long long middle = (t[i] + high) / 2;
            if (middle - t[i - x] >= window) high = middle;
            else t[i] = middle + 1;
        }
        cout << t[i] << ' ';
    }
    cout << '\n';
}
