// The members of std::string that libstdc++ compiles itself.
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

using namespace std;

void show(const string &text) { cout << text << ' ' << text.size() << ' ' << text.capacity() << '\n'; }

int main(int argc, char **) {
  string empty, word = "word", line(20, '-'), part("partial", 4), copy = line, middle(word, 1, 2);
  for (const string &text : {empty, word, line, part, copy, middle})
    show(text);
  for (int i = 0; i < 40; i++)
    word += char('a' + i % 26), word.push_back('.'), show(word);
  show(part + "s of " + part + ' ' + to_string(-argc) + to_string(2.5));
  show(copy = "short"), show(copy = 'c'), show(copy = word), show(copy.assign(3, 'z')), show(copy.assign("abc", 2));
  show(copy.append(copy).append("tail").append("tail", 2).append(2, '!') += part);
  show(copy.insert(1, "in").insert(0, part).insert(3, 2, '_'));
  show(copy.replace(2, 5, "r").replace(0, 1, line).erase(4, 10));
  show(copy.substr(3)), show(copy.substr(2, 4));
  copy.pop_back(), copy.resize(30, '+'), show(copy), copy.resize(3), show(copy), copy.reserve(500), show(copy);
  part.swap(line), show(part), show(line);
  string moved = std::move(part);
  line = std::move(moved), show(line), line.clear(), show(line);
  cout << word.find('c') << word.find("d.e", 3) << word.find(middle) << (word.find("?") == string::npos) << '\n';
  cout << (word == copy) << (middle == "or") << (word < middle) << (word.compare("word") > 0) << line.empty() << '\n';
  cout << word[1] << word.at(2) << word.front() << word.back() << middle.c_str() << stoi(string("12")) << '\n';
  cout << string_view(word).substr(2, 5) << '\n';
  vector<string> words;
  for (char letter : middle + "chard")
    words.push_back(string(words.size() * 4, letter));
  for (const string &text : words)
    show(text);
}
