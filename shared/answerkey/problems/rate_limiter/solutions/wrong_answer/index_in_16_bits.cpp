// Keeps the index of the earlier request in 16 bits.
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
        unsigned short earlier = i - x;
        if (i >= x) t[i] = max(t[i], t[earlier] + window);
        cout << t[i] << ' ';
    }
    cout << '\n';
}
