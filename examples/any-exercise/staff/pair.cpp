#include <iostream>
#include <map>

int main() {
    long long target, number;
    std::cin >> target;
    std::map<long long, int> seen;
    for (int position = 1; std::cin >> number; position++) {
        auto other = seen.find(target - number);
        if (other != seen.end()) {
            std::cout << other->second << " " << position << "\n";
            return 0;
        }
        seen[number] = position;
    }
    std::cout << "none\n";
}
