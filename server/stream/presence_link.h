#pragma once

#include <memory>

#include "stream/attendee.h"

namespace farfield {

class Session;
class Shard;

// A session's way to its Attendee. It bounds what is on the way there, or waits there.
class PresenceLink {
 public:
  PresenceLink(Shard& shard, const Session& session, std::string address);
  ~PresenceLink() { Send(&Attendee::Leave); }
  PresenceLink(const PresenceLink&) = delete;
  PresenceLink& operator=(const PresenceLink&) = delete;

  // Has the attendee run a step, for a message of so many bytes.
  void Do(Attendee::Step step, size_t wire_bytes = 0);
  // A Publish, a Watch, a Signal or a Locate.
  void Take(Parcel parcel);

  // Until this is false again, read nothing more. Session::CaughtUp is called meanwhile.
  bool behind() const { return open_receipts_ > 1; }
  void TakeReceipt() { --open_receipts_; }
  void set_has_room(bool has_room);

 private:
  void Send(Attendee::Step step);

  Shard& shard_;
  const Session& session_;
  // Steps keep their order in one account's line, so this stays though a new token brings another.
  const AccountPtr account_;
  const std::shared_ptr<Attendee> attendee_;
  // It asks for a receipt after every so many bytes.
  size_t unreceipted_bytes_ = 0;
  int open_receipts_ = 0;
  bool has_room_ = true;
};

}  // namespace farfield
