#include "stream/presence_link.h"

#include "stream/session.h"

namespace farfield {
namespace {

constexpr size_t kBytesForReceipt = 4096;
constexpr size_t kLeastStepBytes = 256;
// A parsed entity takes about this much, however little it has. A seat pays for a few.
constexpr size_t kParsedEntityBytes = 1024;
constexpr int kPrepaidEntities = 2;

}  // namespace

PresenceLink::PresenceLink(Shard& shard, const Session& session, std::string address)
    : shard_(shard),
      session_(session),
      account_(session.account()),
      attendee_(std::make_shared<Attendee>(shard.hub(), session.id(), session.access(),
                                           session.account(), std::move(address))) {
  Send(&Attendee::Join);
}

void PresenceLink::Send(Attendee::Step step) {
  if (shard_.has_hubs_thread()) return attendee_->Do(std::move(step));
  shard_.ToHub(account_, [attendee = attendee_, step = std::move(step)]() mutable {
    attendee->Do(std::move(step));
  });
}

void PresenceLink::Do(Attendee::Step step, size_t wire_bytes) {
  Send(std::move(step));
  unreceipted_bytes_ += std::max(wire_bytes, kLeastStepBytes);
  if (unreceipted_bytes_ < kBytesForReceipt) return;
  // One large message is enough to wait for.
  const int receipts = std::exchange(unreceipted_bytes_, 0) < 2 * kBytesForReceipt ? 1 : 2;
  open_receipts_ += receipts;
  for (int i = 0; i < receipts; ++i) {
    Send([&hub = shard_.hub(), id = session_.id()](Attendee& /*attendee*/) {
      hub.Tell(id, &Session::CaughtUp);
    });
  }
}

void PresenceLink::Take(Parcel parcel) {
  const v1::Publish& publish = parcel.message.publish();
  const int entities = publish.entities_size() + publish.withdrawn_size();
  if (entities > kPrepaidEntities && !parcel.hold.account()) {
    parcel.hold = Hold(session_.account());
    parcel.hold.Force(entities * kParsedEntityBytes);
  }
  const size_t wire_bytes = parcel.wire_bytes;
  Do(
      [&hub = shard_.hub(),
       kept = std::make_shared<Parcel>(std::move(parcel))](Attendee& attendee) mutable {
        const bool large = kept->hold.bytes() >= kSlowToFreeBytes;
        attendee.Take(kept);
        if (large) hub.Discard(attendee.account(), std::move(kept));
      },
      wire_bytes);
}

void PresenceLink::set_has_room(bool has_room) {
  if (std::exchange(has_room_, has_room) != has_room) attendee_->set_has_room(has_room);
}

}  // namespace farfield
