#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "presence/participant.h"
#include "stream/parcel.h"

namespace farfield {

class Hub;

// One session's part in presence, which lives on the hub's thread. Its session may be on another,
// and reaches it through a PresenceLink.
class Attendee : public std::enable_shared_from_this<Attendee> {
 public:
  using Step = std::function<void(Attendee&)>;

  Attendee(Hub& hub, uint64_t session, Access access, AccountPtr account, std::string address);

  // Runs a step after those before it, which may be waiting for a worker to look up their frames.
  void Do(Step step);

  // These are for steps.
  void Join();
  void Take(const std::shared_ptr<Parcel>& parcel);
  void Acknowledge(uint32_t nearbys) { participant_->Acknowledge(nearbys); }
  void Renew(Access access, AccountPtr account);
  Standpoint Where() const { return participant_->Where(access_); }
  // Later steps are dropped.
  void Leave();

  void Tick() { SendNearby(/*early=*/false); }
  const AccountPtr& account() const { return account_; }
  // For the session's thread: whether its outbox can take a Nearby.
  void set_has_room(bool has_room) { has_room_.store(has_room, std::memory_order_relaxed); }

 private:
  void TakeAfter(std::vector<presence::AnchorName> frames, const std::shared_ptr<Parcel>& parcel);
  void LookUpAgain(presence::AnchorName frame);
  // Refuses the message if the step throws.
  void Attempt(const Parcel& parcel, const auto& step);
  void SendNearby(bool early);
  presence::Sender sender() const { return {session_, access_, account_, address_}; }

  Hub& hub_;
  const uint64_t session_;
  Access access_;
  AccountPtr account_;
  const std::string address_;
  std::optional<presence::Participant> participant_;
  std::atomic<bool> has_room_ = true;
  bool looking_up_ = false;
  bool left_ = false;
  // Null unless it has ever had to wait.
  std::unique_ptr<std::deque<Step>> waiting_;
};

}  // namespace farfield
