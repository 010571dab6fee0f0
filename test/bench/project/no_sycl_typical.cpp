// Ordinary C++: lists its arguments, the most frequent first.

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

int main(int argc, char **argv) {
  std::map<std::string, int> counts;
  for (int i = 1; i < argc; ++i)
    ++counts[argv[i]];
  std::vector<std::pair<std::string, int>> words(counts.begin(), counts.end());
  std::sort(words.begin(), words.end(),
            [](const auto &a, const auto &b) { return a.second > b.second; });
  for (const auto &[word, count] : words)
    std::cout << count << ' ' << word << '\n';
}
