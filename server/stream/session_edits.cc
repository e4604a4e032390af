// The part of a Session that takes its client's batches to the hub's thread, and brings back their
// answers and everyone's changes.

#include "stream/session.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// A session may leave before its batch is stored.
class SessionSender final : public EditSender {
 public:
  SessionSender(Hub& hub, uint64_t session, uint64_t request_id, Sending how)
      : EditSender(std::move(how)), hub_(hub), session_(session), request_id_(request_id) {}

  void Answer(EditOutcome outcome) override {
    hub_.Tell(session_,
              [request_id = request_id_, outcome = std::move(outcome)](Session& session) mutable {
                session.AnswerEdit(request_id, std::move(outcome));
              });
  }

 private:
  Hub& hub_;
  const uint64_t session_;
  const uint64_t request_id_;
};

// On its way to the hub's thread.
struct SentBatch {
  // With an attendee, it is made from where that one's avatar is.
  void AddTo(Hub& hub, const Attendee* attendee) {
    try {
      if (attendee) where = attendee->Where();
      where.of_avatar = attendee != nullptr;
      hub.edits().Add(access, address, *parcel.message.mutable_edit(), parcel.wire_bytes,
                      parcel.hold, std::make_unique<SessionSender>(sender), std::move(where));
    } catch (const std::exception& error) {
      sender.Answer({.error = ToProto(error)});
      if (const AccountPtr account = parcel.hold.account(); parcel.hold.bytes() >= kSlowToFreeBytes)
        hub.Discard(account, std::make_shared<Parcel>(std::move(parcel)));
    }
  }

  Standpoint where;
  Parcel parcel;
  Access access;
  std::string address;
  SessionSender sender;
};

}  // namespace

void Session::Edit(uint64_t request_id, Parcel& parcel) {
  // A view can jump, and an avatar with a speed cannot.
  const bool from_avatar = access_.limits.reach && access_.speed;
  const size_t wire_bytes = parcel.wire_bytes;
  const Sending sending{parcel.arrived,
                        [present = std::weak_ptr(present_)] { return present.expired(); }};
  const auto sent = std::make_shared<SentBatch>(
      SentBatch{.where = access_.limits.reach && !from_avatar ? view_sender_.Where() : Standpoint(),
                .parcel = std::move(parcel),
                .access = access_,
                .address = caller_.address,
                .sender = {hub_, id_, request_id, sending}});
  ++open_edits_;
  if (!from_avatar && !presence_)
    return shard_.ToHub(account(), [&hub = hub_, sent] { sent->AddTo(hub, nullptr); });
  presence().Do([&hub = hub_, sent, from_avatar](
                    Attendee& attendee) { sent->AddTo(hub, from_avatar ? &attendee : nullptr); },
                wire_bytes);
}

void Session::AnswerEdit(uint64_t request_id, EditOutcome outcome) {
  if (closed_) return;
  --open_edits_;
  SendChanges();
  if (outcome.error) return Refuse(request_id, *outcome.error);
  v1::ServerMessage answer;
  answer.set_request_id(request_id);
  *answer.mutable_edit_ack() = std::move(outcome.ack);
  outbox_.Send(answer);
}

void Session::Tell(std::shared_ptr<const EncodedChanges> encoded, ChunkIndexes part,
                   const AccountPtr& sender) {
  untold_.emplace_back(std::move(encoded), std::move(part));
  if (untold_.size() > 1) return;
  shard_.runtime().Turn(sender, [&shard = shard_, id = id_] {
    Session* session = shard.Find(id);
    if (!session || session->untold_.empty()) return;
    session->writing_soon_ = true;
    session->SendChanges();
    session->writing_soon_ = false;
    session->wake_(/*at_once=*/true);
  });
}

void Session::SendChanges() {
  for (const auto& [encoded, part] : std::exchange(untold_, {})) view_sender_.Push(*encoded, part);
}

}  // namespace farfield
