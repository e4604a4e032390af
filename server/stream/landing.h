#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "stream/hub.h"

namespace farfield {

// Finds the surface that one client asks for, and has its planet made on the threads that are kept
// for that. It has one search under way at most, however often the client changes its mind.
class Landing {
 public:
  struct Result {
    // As it was asked for.
    std::string planet;
    std::optional<v1::Error> error;
    FoundSurface found;
    v1::Surface description;
    // Null unless clients may generate for themselves.
    Frame recipe;
    // It keeps the planet in memory, at the account's expense. Null if that cannot afford it.
    std::shared_ptr<const Surface> surface;
  };

  Landing(Hub& hub, const Session& session) : hub_(hub), session_(session) {}

  // Null until a search for this planet has ended; then ViewSender::Landed is called. Starts one if
  // none is under way.
  const Result* Find(const std::string& planet, const Scope& scope);
  // For the ViewSender, as a search ends. Returns whether its result may be out of date already.
  bool Finish(Result result);
  // The next Find searches again.
  void Forget() { result_.reset(); }
  // The scope has changed, so even a search that is under way counts for nothing.
  void Abandon() {
    Forget();
    abandoned_ = searching_;
  }
  // Surfaces have changed.
  void Outdate() { outdated_ = searching_; }

  // For loading chunks. Null if the planet has left the cache.
  std::shared_ptr<const Surface> Open(const FoundSurface& found) const;
  // From now on only the cache keeps the planet, so a client that idles holds none.
  void Release() {
    if (result_) result_->surface = nullptr;
  }

 private:
  Hub& hub_;
  const Session& session_;
  // No planet is made for a client that has gone.
  const std::shared_ptr<void> alive_ = std::make_shared<bool>();
  std::optional<Result> result_;
  bool searching_ = false;
  bool outdated_ = false;
  bool abandoned_ = false;
};

}  // namespace farfield
