#pragma once

#include <chrono>
#include <string_view>

namespace farfield {

// Writes a line to standard output at once. Throws if it cannot.
void PrintLine(std::string_view line);

// Lines at the bottom of a terminal that are redrawn in place, on standard error. Where that is not
// a terminal, it shows nothing.
class StatusArea {
 public:
  StatusArea();
  ~StatusArea() { Clear(); }
  StatusArea(const StatusArea&) = delete;
  StatusArea& operator=(const StatusArea&) = delete;

  // Whether Show would be seen, and it is time for a new frame.
  bool due() const;
  // The terminal's size, in characters.
  int columns() const;
  int rows() const;

  // Each line ends in a newline. One that is too wide is cut.
  void Show(std::string_view lines);
  // Call it before printing anything else.
  void Clear();

 private:
  bool enabled_;
  long lines_shown_ = 0;
  std::chrono::steady_clock::time_point next_frame_;
};

// A percentage for work that turns out to take long.
class Progress {
 public:
  explicit Progress(std::string_view doing) : doing_(doing) {}

  void Show(double fraction);
  // Call it before printing anything else.
  void MakeWay() { area_.Clear(); }

 private:
  std::string_view doing_;
  StatusArea area_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace farfield
