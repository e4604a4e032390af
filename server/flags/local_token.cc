#include "flags/local_token.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <vector>

#include "core/error.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

// Two terminals of one user may differ in every variable, so none has a say.
fs::path Folder() { return fmt::format("/tmp/farfield-{}", geteuid()); }

// Anyone could have made it first.
bool IsOwnFolder() {
  struct stat status {};
  return lstat(Folder().c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

// Empty unless its server is running.
std::string OfferedAt(const std::string& address) {
  const int descriptor = open((Folder() / address).c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return "";
  std::array<char, 256> text{};
  const bool running = flock(descriptor, LOCK_SH | LOCK_NB) != 0;
  const ssize_t size = running ? read(descriptor, text.data(), text.size()) : 0;
  close(descriptor);
  return {text.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

}  // namespace

LocalTokenOffer::LocalTokenOffer(const std::string& address, const std::string& token)
    : file_(Folder() / address) {
  mkdir(Folder().c_str(), S_IRWXU);
  if (!IsOwnFolder()) {
    throw Error(ErrorCode::kForbidden, "{} is not a folder that only uid {} can use",
                Folder().string(), geteuid());
  }
  unlink(file_.c_str());
  descriptor_ = open(file_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor_ >= 0 && write(descriptor_, token.data(), token.size()) == std::ssize(token) &&
      flock(descriptor_, LOCK_EX) == 0) {
    return;
  }
  const std::string cause = std::generic_category().message(errno);
  if (descriptor_ >= 0) close(descriptor_);
  throw Error(ErrorCode::kStorage, "cannot write {}: {}", file_.string(), cause);
}

LocalTokenOffer::~LocalTokenOffer() {
  // The next server on its port may have replaced the file already.
  if (struct stat status{}; fstat(descriptor_, &status) == 0 && status.st_nlink > 0)
    unlink(file_.c_str());
  close(descriptor_);
}

std::optional<LocalToken> FindLocalToken(const std::string& address) {
  const size_t colon = address.rfind(':');
  if (colon == std::string::npos || address.find('/') != std::string::npos || !IsOwnFolder())
    return std::nullopt;
  const std::string port = address.substr(colon);
  const std::string host = address.substr(0, colon);
  // Each is where a server may listen, and how it is then reached.
  std::vector<std::pair<std::string, std::string>> places = {{host, host}};
  if (host == "127.0.0.1" || host == "localhost")
    places.insert(places.end(), {{"127.0.0.1", "127.0.0.1"}, {"0.0.0.0", "127.0.0.1"}});
  if (host == "127.0.0.1" || host == "localhost" || host == "[::1]")
    places.insert(places.end(), {{"[::]", "[::1]"}});
  if (host == "localhost") places.emplace_back("[::1]", "[::1]");
  for (const auto& [bound, reached] : places) {
    if (std::string token = OfferedAt(bound + port); !token.empty())
      return LocalToken{std::move(token), reached + port};
  }
  return std::nullopt;
}

}  // namespace farfield
