#pragma once

// Presence between nodes. Each entity goes out on the subject of its cell, and a node subscribes
// only to the cells that its own clients watch.

#include <absl/container/flat_hash_map.h>

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "presence/index.h"
#include "presence/locate.h"

namespace farfield::presence {

// A message bus with NATS's subjects. No call waits, and any message may be lost. What arrives goes
// to Relay::Hear, and a node never hears itself.
class Bus {
 public:
  virtual ~Bus() = default;

  virtual bool connected() const = 0;
  virtual void Publish(std::string subject, std::string bytes) = 0;
  virtual void Subscribe(std::string subject) = 0;
  virtual void Unsubscribe(std::string subject) = 0;
};

class Relay {
 public:
  // A subscription lasts until a little after the last of these has gone.
  using Interest = std::shared_ptr<void>;
  // What one viewpoint needs.
  struct Interests {
    std::tuple<FrameKind, uint64_t, Cell, Cell> key;
    std::vector<Interest> subjects;
  };

  Relay(Presence& presence, Bus& bus);

  bool connected() const { return bus_.connected(); }
  // The other nodes that have been heard from lately.
  std::set<uint64_t> Nodes() const;

  // Of one that is published here. What is sent leaves at the next Beat.
  void Send(Entity& entity, const v1::Signal* signal = nullptr);
  // Sends it again if it has been quiet for long, so that other nodes keep it or first hear of it.
  void Repeat(Entity& entity);
  void Send(const v1::Signal& to_group);
  void Send(const Question& question);

  void Cover(const Viewpoint& from, Interests& interests);
  Interest Everything() { return Want("e.>"); }
  Interest Group(const std::string& name) { return Want(SubjectOfGroup(name)); }

  void Hear(const v1::Relayed& message);
  void Beat(int64_t now_ms);

 private:
  static std::string SubjectOfGroup(const std::string& name);
  Interest Want(const std::string& subject);
  void Queue(const std::string& subject, const v1::Relayed& part, bool at_once = false);
  void Flush(const std::string& subject, std::string& bytes);
  void Bury(const v1::Relayed::Item& item, uint64_t node);
  void Take(uint64_t node, const v1::Relayed::Item& item);

  Presence& presence_;
  Bus& bus_;
  // Worlds may share a bus.
  const std::string prefix_;
  absl::flat_hash_map<std::string, Interest> subscribed_;
  std::vector<Interest> own_;
  // By subject.
  absl::flat_hash_map<std::string, std::string> queued_;
  // When each was last heard.
  std::map<uint64_t, int64_t> nodes_;
  // Those that have just gone, by player and id, so that no older word of them brings them back.
  struct Grave {
    Claim claim;
    uint64_t serial = 0;
    int64_t until_ms = 0;
  };
  absl::flat_hash_map<std::pair<std::string, std::string>, Grave> graves_;
  uint64_t serial_ = 0;
  int64_t greeted_ms_ = 0;
  v1::Relayed part_;
};

}  // namespace farfield::presence
