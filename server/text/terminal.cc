#include "text/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

#include "core/error.h"

namespace farfield {
namespace {

constexpr std::chrono::milliseconds kFrameInterval{50};
constexpr std::string_view kWrapOff = "\033[?7l";
constexpr std::string_view kWrapOn = "\033[?7h";

winsize TerminalSize() {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {24, 80};
  return size;
}

bool CanRedraw() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::string Erase(long lines) { return lines == 0 ? "" : fmt::format("\r\033[{}A\033[J", lines); }

}  // namespace

void PrintLine(std::string_view line) {
  std::cout << line << '\n' << std::flush;
  if (!std::cout) throw Error(ErrorCode::kStorage, "cannot write the output: is the disk full?");
}

StatusArea::StatusArea() : enabled_(CanRedraw()) {}

bool StatusArea::due() const { return enabled_ && std::chrono::steady_clock::now() >= next_frame_; }
int StatusArea::columns() const { return TerminalSize().ws_col; }
int StatusArea::rows() const { return TerminalSize().ws_row; }

// One write, so that the terminal never shows the area empty.
void StatusArea::Show(std::string_view lines) {
  if (!enabled_) return;
  std::cerr << fmt::format("{}{}{}{}", Erase(lines_shown_), kWrapOff, lines, kWrapOn);
  lines_shown_ = std::ranges::count(lines, '\n');
  next_frame_ = std::chrono::steady_clock::now() + kFrameInterval;
}

void StatusArea::Clear() {
  if (lines_shown_ == 0) return;
  std::cerr << Erase(lines_shown_);
  lines_shown_ = 0;
  next_frame_ = {};
}

void Progress::Show(double fraction) {
  if (area_.due() && std::chrono::steady_clock::now() - start_ > std::chrono::milliseconds(300)) {
    area_.Show(fmt::format("{}: {:.0f}%\n", doing_, 100 * fraction));
  }
}

}  // namespace farfield
