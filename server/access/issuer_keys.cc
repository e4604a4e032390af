#include "access/issuer_keys.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "access/download.h"
#include "core/error.h"
#include "text/files.h"

namespace farfield {
namespace {

constexpr std::chrono::seconds kLeastPause{2};
constexpr std::chrono::seconds kUsualPause{60};
constexpr size_t kMostFileBytes = size_t{1} << 20;
constexpr size_t kMostMissed = 256;

std::string Discover(const std::string& issuer, const std::stop_token& stop) {
  const std::string url =
      issuer + (issuer.ends_with('/') ? "" : "/") + ".well-known/openid-configuration";
  nlohmann::json found = nlohmann::json::parse(Download(url, stop), nullptr, false);
  if (!found.is_object() || found["issuer"] != issuer || !found["jwks_uri"].is_string()) {
    throw Error(ErrorCode::kInvalidArgument, "{} must give a jwks_uri, and exactly the issuer {}",
                Quoted(url), Quoted(issuer));
  }
  return found["jwks_uri"].get<std::string>();
}

}  // namespace

IssuerKeys::IssuerKeys(std::string issuer, KeySource source)
    : issuer_(std::move(issuer)), source_(std::move(source)) {
  if (source_.file) {
    keys_ = Read({});
  } else {
    CheckTrustworthy(source_.url.value_or(issuer_));
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { KeepFresh(stop); });
}

std::vector<PublicKey> IssuerKeys::Read(const std::stop_token& stop) const {
  const std::string place = source_.file  ? source_.file->string()
                            : source_.url ? *source_.url
                                          : Discover(issuer_, stop);
  const std::string text =
      source_.file ? ReadFile(*source_.file, kMostFileBytes) : Download(place, stop);
  try {
    return PublicKey::ParseAll(text);
  } catch (const Error& error) {
    throw Error(error.code(), "{}: {}", Quoted(place), error.what());
  }
}

void IssuerKeys::KeepFresh(const std::stop_token& stop) {
  std::string failure;
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const uint64_t reading = ++begun_;
    wanted_ = false;
    lock.unlock();
    std::vector<PublicKey> keys;
    try {
      keys = Read(stop);
      if (!std::exchange(failure, "").empty()) spdlog::info("the issuer's keys can be read again");
    } catch (const std::exception& error) {
      if (std::exchange(failure, error.what()) != error.what() && !stop.stop_requested())
        spdlog::error("cannot read the issuer's keys: {}", error.what());
    }
    lock.lock();
    if (!keys.empty()) {
      keys_ = std::move(keys);
      succeeded_ = reading;
    }
    wake_.wait_for(lock, stop, kLeastPause, [] { return false; });
    wake_.wait_for(lock, stop, kUsualPause, [&] { return wanted_; });
  }
}

uint64_t IssuerKeys::CheckSignature(std::string_view token, const TokenHeader& header) {
  const std::lock_guard lock(mutex_);
  bool named = false;
  for (const PublicKey& key : keys_) {
    const bool same_id = !key.id.empty() && key.id == header.key_id;
    named |= same_id;
    if (key.algorithm != header.algorithm || !(same_id || key.id.empty() || header.key_id.empty()))
      continue;
    if (key.Signed(token)) return key.signer;
  }
  wanted_ |= !named;
  wake_.notify_one();
  if (missed_.size() >= kMostMissed) missed_.clear();
  // A file's keys are there from the start, and whoever changes it knows when.
  const bool may_come = !named && !source_.file && (keys_.empty() || !header.key_id.empty());
  if (may_come && missed_.try_emplace(header.key_id, begun_ + 1).first->second > succeeded_)
    throw Error(ErrorCode::kBusy, "the issuer's keys are being fetched; try again in a moment");
  throw Error(ErrorCode::kUnauthenticated,
              "the token is refused: it is not signed with any of the issuer's keys");
}

bool IssuerKeys::Has(uint64_t signer) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count(keys_, signer, &PublicKey::signer) > 0;
}

}  // namespace farfield
