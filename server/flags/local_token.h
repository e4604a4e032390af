#pragma once

// How a server hands an admin's token to programs that its own user runs on the same machine. It
// keeps the token in a file that only that user can read, and holds a lock on the file while it
// runs. So the token is never sent to another program that has since taken the port.

#include <filesystem>
#include <optional>
#include <string>

namespace farfield {

class LocalTokenOffer {
 public:
  // `address` is the stream port's, as HOST:PORT. Throws an Error if the file cannot be made.
  LocalTokenOffer(const std::string& address, const std::string& token);
  ~LocalTokenOffer();
  LocalTokenOffer(const LocalTokenOffer&) = delete;
  LocalTokenOffer& operator=(const LocalTokenOffer&) = delete;

 private:
  std::filesystem::path file_;
  int descriptor_;
};

struct LocalToken {
  std::string token;
  // Send it here and nowhere else: another user may be listening on what a name also stands for.
  std::string address;
};

// Nothing unless a server of this user's is running at that address of this machine.
std::optional<LocalToken> FindLocalToken(const std::string& address);

}  // namespace farfield
