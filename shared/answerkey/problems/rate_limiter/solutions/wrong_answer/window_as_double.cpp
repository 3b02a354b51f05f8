// Writes a second as 1e9, which turns the sum into a double.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int x, y, n;
    char slash;
    cin >> x >> slash >> y >> n;
    auto window = y * 1e9;
    vector<long long> t(n);
    for (int i = 0; i < n; ++i) {
        cin >> t[i];
        if (i >= x) t[i] = max<long long>(t[i], t[i - x] + window);
        cout << t[i] << ' ';
    }
    cout << '\n';
}
