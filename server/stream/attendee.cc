#include "stream/attendee.h"

#include "stream/session.h"
#include "wire/convert.h"

namespace farfield {

Attendee::Attendee(Hub& hub, uint64_t session, Access access, AccountPtr account,
                   std::string address)
    : hub_(hub),
      session_(session),
      access_(std::move(access)),
      account_(std::move(account)),
      address_(std::move(address)) {}

void Attendee::Do(Step step) {
  if (left_) return;
  if (looking_up_) return waiting_->push_back(std::move(step));
  step(*this);
}

void Attendee::Join() {
  hub_.attendees()[session_] = shared_from_this();
  participant_.emplace(hub_.presence(), session_, [this](std::string answer) {
    hub_.Tell(session_, [frame = std::make_shared<const std::string>(std::move(answer))](
                            Session& session) { session.Pass(frame, /*at_once=*/false); });
  });
}

void Attendee::Leave() {
  left_ = true;
  participant_.reset();
  hub_.attendees().erase(session_);
}

void Attendee::Attempt(const Parcel& parcel, const auto& step) {
  try {
    step();
  } catch (const std::exception& error) {
    hub_.Tell(session_, [request_id = parcel.message.request_id(), refusal = ToProto(error)](
                            Session& session) { session.RefuseStanding(request_id, refusal); });
  }
}

void Attendee::Take(const std::shared_ptr<Parcel>& parcel) {
  const v1::ClientMessage& message = parcel->message;
  Attempt(*parcel, [&] {
    if (message.has_publish() || message.has_signal()) participant_->Charge(sender(), message);
    auto [unknown, renewals] = participant_->LookupsFor(message);
    for (presence::AnchorName& frame : renewals) LookUpAgain(std::move(frame));
    if (!unknown.empty()) return TakeAfter(std::move(unknown), parcel);
    participant_->Handle(sender(), message);
    if (message.has_publish()) SendNearby(/*early=*/true);
  });
}

void Attendee::TakeAfter(std::vector<presence::AnchorName> frames,
                         const std::shared_ptr<Parcel>& parcel) {
  looking_up_ = true;
  if (!waiting_) waiting_ = std::make_unique<std::deque<Step>>();
  const auto finish = [this, self = shared_from_this(),
                       parcel](const presence::FoundAnchors& found) {
    looking_up_ = false;
    Attempt(*parcel, [&] {
      found.AddTo(hub_.presence(), access_, account_);
      participant_->Handle(sender(), parcel->message);
    });
    for (; !looking_up_ && !waiting_->empty(); waiting_->pop_front())
      Do(std::move(waiting_->front()));
  };
  hub_.runtime().Work(Lane::kChunk, account_,
                      [&hub = hub_, account = account_, frames = std::move(frames), finish] {
                        hub.runtime().Post([&hub, account, finish,
                                            found = presence::FoundAnchors(hub.world(), frames)] {
                          hub.runtime().Turn(account, [finish, found] { finish(found); });
                        });
                      });
}

void Attendee::LookUpAgain(presence::AnchorName frame) {
  hub_.runtime().Work(
      Lane::kChunk, account_, [&hub = hub_, account = account_, frame = std::move(frame)] {
        hub.runtime().Post(
            [&hub, account, frame, found = presence::FoundAnchors(hub.world(), {frame})] {
              found.Renew(hub.presence(), frame, account);
            });
      });
}

void Attendee::Renew(Access access, AccountPtr account) {
  const Access before = std::exchange(access_, std::move(access));
  account_ = std::move(account);
  participant_->Renewed(before, access_);
}

void Attendee::SendNearby(bool early) {
  if (!participant_) return;
  std::string nearby =
      participant_->Tick(access_, has_room_.load(std::memory_order_relaxed), early);
  if (nearby.empty()) return;
  // An early one may be in the midst of the session's own step.
  hub_.Tell(session_, [frame = std::make_shared<const std::string>(std::move(nearby)),
                       at_once = !early && hub_.ShardOf(session_).has_hubs_thread()](
                          Session& session) { session.Pass(frame, at_once); });
}

}  // namespace farfield
