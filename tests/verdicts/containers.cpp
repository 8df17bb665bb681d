// Pointer-heavy C++: most of what clang prints for it is the standard library's own code.
#include <algorithm>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const = 0;
};

int total_area(const std::vector<std::unique_ptr<Shape>> &shapes) {
  int total = 0;
  for (const auto &shape : shapes) total += shape->area();
  return total;
}

void add_edge(std::map<int, std::vector<int>> &graph, int from, int to) { graph[from].push_back(to); }

std::string joined(const std::list<std::string> &words) {
  std::string all;
  for (const auto &word : words) all += word + " ";
  return all;
}

int median(std::vector<int> numbers) {
  std::sort(numbers.begin(), numbers.end());
  return numbers.empty() ? 0 : numbers[numbers.size() / 2];
}
