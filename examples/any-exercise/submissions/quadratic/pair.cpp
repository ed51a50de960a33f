#include <iostream>
#include <vector>
using namespace std;

int main() {
    long long target;
    cin >> target;
    vector<long long> numbers;
    for (long long number; cin >> number;) numbers.push_back(number);
    for (size_t i = 0; i < numbers.size(); i++)
        for (size_t j = i + 1; j < numbers.size(); j++)
            if (numbers[i] + numbers[j] == target) {
                cout << i + 1 << " " << j + 1 << "\n";
                return 0;
            }
    cout << "none\n";
}
