#pragma once

#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "access/public_keys.h"
#include "access/tokens.h"

namespace farfield {

// With neither, the keys are where the issuer's OpenID configuration says.
struct KeySource {
  std::optional<std::filesystem::path> file;
  std::optional<std::string> url;
};

// An issuer's keys as it rotates them. A thread of its own reads them again now and then, and as
// soon as it decently can after a token names one that is new. If that fails, the last ones stay.
class IssuerKeys {
 public:
  // Throws for a file that is no good, or a URL that is not to be trusted. It waits for no network.
  IssuerKeys(std::string issuer, KeySource source);

  // Gives Access::signer. Throws kUnauthenticated, or kBusy while the key may be yet to come.
  uint64_t CheckSignature(std::string_view token, const TokenHeader& header);
  bool Has(uint64_t signer) const;

 private:
  std::vector<PublicKey> Read(const std::stop_token& stop) const;
  void KeepFresh(const std::stop_token& stop);

  const std::string issuer_;
  const KeySource source_;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<PublicKey> keys_;
  // Readings are numbered from 1: the last that began, and the last that succeeded.
  uint64_t begun_ = 0, succeeded_ = 0;
  // By the id that a token named: the first reading that would have had such a key.
  std::map<std::string, uint64_t> missed_;
  bool wanted_ = false;
  std::jthread thread_;
};

}  // namespace farfield
