#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "access/seats.h"
#include "core/error.h"
#include "stream/answers.h"
#include "stream/hub.h"
#include "stream/output/outbox.h"
#include "stream/presence_link.h"
#include "stream/view_sender.h"

namespace farfield {

// One client's side of the protocol, with no socket: messages go in, and frames come out.
class Session {
 public:
  // Called when there is a frame to Take and there was none, and when it wants input again. Only
  // `at_once` may it call back in.
  using Wake = std::function<void(bool at_once)>;

  // The Hello takes the `seat`, which must outlive the session.
  Session(Shard& shard, Seat& seat, Wake wake, Caller caller = {});
  ~Session() { shard_.Leave(id_); }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // An encoded ClientMessage, of at most frame_limit() bytes.
  void Receive(std::string_view bytes);
  size_t frame_limit() const;
  // While this is false, leave the client's messages unread.
  bool wants_input() const;
  // Before the Hello, for a client whose proxy names it.
  void Readdress(const std::string& address);
  bool greeted() const { return greeted_; }
  const Access& access() const { return access_; }
  const AccountPtr& account() const { return seat_.account(); }
  // Closes it if its token is good no longer.
  void CheckToken(int64_t now_ms);

  // The next frame to send, or null. Pump after taking some.
  Frame Take() { return outbox_.Take(); }
  void Pump();
  size_t unsent_bytes() const { return outbox_.bytes(); }

  // Says why, and then nothing more. Close the connection once every frame is sent.
  void Close(const Error& reason);
  // The client will send no more, and may or may not be reading.
  void HungUp() { present_ = nullptr; }
  bool closed() const { return closed_; }

  // For the hub, the ViewSender and the answers.
  void Refuse(uint64_t request_id, const v1::Error& error);
  // For a view or presence, which clients send again only after BUSY. That takes STORAGE's place.
  void RefuseStanding(uint64_t request_id, const v1::Error& error);
  void AnswerEdit(uint64_t request_id, EditOutcome outcome);
  // The changes are sent in a turn of the `sender`'s, or before the client's next answer.
  void Tell(std::shared_ptr<const EncodedChanges> encoded, ChunkIndexes part,
            const AccountPtr& sender);
  // From its attendee. Only `at_once` may the connection write before this returns.
  void Pass(Frame frame, bool at_once);
  void CaughtUp();
  // Pumps again a little later.
  void AwaitMemory();
  uint64_t id() const { return id_; }
  ViewSender& view_sender() { return view_sender_; }
  Answers& answers() { return answers_; }

 private:
  // Throws for a message that is refused whatever is in it.
  void Screen(int body, size_t bytes);
  void ReceiveLarge(std::string_view bytes);
  void Handle(Parcel& parcel);
  // Runs a step in the handling of a message, and refuses the message if that throws.
  void Attempt(uint64_t request_id, const auto& step);
  void SendChanges();
  void Greet(uint64_t request_id, const v1::Hello& hello);
  void Renew(uint64_t request_id, const v1::Renew& renew);
  void Edit(uint64_t request_id, Parcel& parcel);
  void Pong(uint64_t request_id);
  PresenceLink& presence();
  void NoteRoom();

  Shard& shard_;
  Hub& hub_;
  const uint64_t id_;
  Seat& seat_;
  const Wake wake_;
  Caller caller_;
  Access access_;
  std::shared_ptr<void> counted_;
  Outbox outbox_;
  ViewSender view_sender_;
  Answers answers_;
  // Null until it first takes part in presence.
  std::unique_ptr<PresenceLink> presence_;
  std::vector<std::pair<std::shared_ptr<const EncodedChanges>, ChunkIndexes>> untold_;
  // Its connection is about to write anyway.
  bool writing_soon_ = false;
  // Of its token. A ban or a new secret has every session check at once.
  int64_t next_check_ms_ = 0;
  // Until the client hangs up or is refused, so that other threads can tell when it has gone.
  std::shared_ptr<void> present_ = std::make_shared<bool>();
  uint32_t open_edits_ = 0;
  // A worker has its last message, and later ones must not overtake that.
  bool parsing_ = false;
  bool awaits_memory_ = false;
  bool greeted_ = false;
  bool closed_ = false;
};

}  // namespace farfield
