#pragma once

// Everything here that reads bytes from outside. Whatever it is given, a target must return or
// throw an Error that is not kInternal; it aborts if it finds a broken promise. libFuzzer also
// times it.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace farfield {

using Texts = std::vector<std::string>;

struct FuzzTarget {
  // Of memory, for any input of the sizes that are tried.
  static constexpr size_t kMostBytes = size_t{256} << 20;

  std::string name;
  // Good inputs, to start from.
  std::function<Texts()> seeds;
  std::function<void(std::string_view)> read;

  // Returns whether the input was taken.
  bool Try(std::string_view input) const;
};

void Require(bool holds, std::string_view promise);
// Throws kMalformed.
template <typename Message>
Message MessageIn(std::string_view bytes) {
  Message message;
  if (message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return message;
  throw Error(ErrorCode::kMalformed, "it is no such message");
}
// From the top of the checkout.
std::string SourceFile(std::string_view path);
// The path of a file that holds `content` until the next call with this name.
std::string ScratchFile(std::string_view name, std::string_view content);

std::vector<FuzzTarget> ParserTargets();
std::vector<FuzzTarget> SettingsTargets();
std::vector<FuzzTarget> RequestTargets();
std::vector<FuzzTarget> CredentialTargets();
std::vector<FuzzTarget> RelayTargets();
std::vector<FuzzTarget> WorldFileTargets();
std::vector<FuzzTarget> LibraryTargets();
std::vector<FuzzTarget> ClientTargets();
// All of those.
std::vector<FuzzTarget> FuzzTargets();

}  // namespace farfield
