// The textbook table of common lengths, filled from the texts' ends and then walked from their starts.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

using Text = std::vector<std::string>;

// Reads up to the next "#". Only the closing "." runs into the end of the input instead.
static bool read_text(Text& text) {
    text.clear();
    for (std::string word; std::cin >> word;) {
        if (word == "#") return true;
        text.push_back(word);
    }
    return false;
}

int main() {
    for (Text a, b; read_text(a) && read_text(b);) {
        std::vector<std::vector<int>> best(a.size() + 1, std::vector<int>(b.size() + 1));
        for (size_t i = a.size(); i-- > 0;)
            for (size_t j = b.size(); j-- > 0;)
                best[i][j] = a[i] == b[j] ? best[i + 1][j + 1] + 1 : std::max(best[i + 1][j], best[i][j + 1]);

        const char* gap = "";
        for (size_t i = 0, j = 0; best[i][j] > 0;) {
            if (a[i] == b[j]) {
                std::cout << gap << a[i];
                gap = " ";
                i++, j++;
            } else if (best[i + 1][j] == best[i][j]) {
                i++;
            } else {
                j++;
            }
        }
        std::cout << '\n';
    }
}
