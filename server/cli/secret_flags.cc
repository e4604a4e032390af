#include "cli/secret_flags.h"

#include "access/tokens.h"
#include "store/tables.h"
#include "text/files.h"

namespace farfield {

std::string SigningSecret(const EditReader& world, const std::optional<std::string>& own) {
  if (own) return *own;
  std::string stored;
  world.Inspect([&](Sql& db) { stored = tables::ReadWorld(db).token_secret; });
  if (!stored.empty()) return stored;
  throw Error(ErrorCode::kInvalidArgument,
              "the world's own secret is retired, since its server has another token secret: give "
              "that with --token-secret-file");
}

std::vector<Flag> SecretFlags(const std::string& name, const std::string& help,
                              std::optional<std::string>& secret) {
  constexpr size_t kMaxSecretFileBytes = 4096;
  const auto set = [name, &secret](std::string_view text) {
    if (secret) throw Error(ErrorCode::kInvalidArgument, "give {0} or {0}-file, not both", name);
    if (constexpr std::string_view kMark = "\uFEFF"; text.starts_with(kMark))
      text.remove_prefix(kMark.size());
    text = Trimmed(text);
    if (text.find('\0') != std::string_view::npos)
      throw Error(ErrorCode::kInvalidArgument,
                  "a secret must be text in UTF-8, such as hex digits");
    if (text.size() < kMinSecretBytes) {
      throw Error(ErrorCode::kInvalidArgument,
                  "the secret has {} bytes, and needs at least {}: try openssl rand -hex 32",
                  text.size(), kMinSecretBytes);
    }
    secret = text;
  };
  return {{name, "TEXT", help, set},
          {name + "-file", "FILE", "The same, from a file",
           [set](const std::string& path) { set(ReadFile(path, kMaxSecretFileBytes)); }}};
}

}  // namespace farfield
