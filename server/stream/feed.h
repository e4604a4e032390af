#pragma once

#include <absl/container/flat_hash_map.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "stream/clip.h"
#include "stream/hub.h"
#include "stream/landing.h"
#include "stream/news.h"
#include "stream/outbox.h"
#include "stream/view.h"

namespace farfield {

// Keeps one client holding the chunks of its view, with their edits.
class Feed {
 public:
  Feed(Hub& hub, Session& session, Outbox& outbox);
  ~Feed() { Stop(); }
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  // These throw an Error for a wrong message, and then change nothing.
  void Resume(const v1::Resume& resume);
  void SetView(uint64_t request_id, v1::View view);
  // The session's access has changed from this. If the client is now shown other things, it drops
  // all its chunks and gets its view anew.
  void Renewed(const Access& before);

  // Sends what is ready and has room, and asks for a turn at the workers if more is wanted.
  void Pump();
  // The next few chunks that nobody has asked for, now marked as loading. Unless there are none,
  // another turn follows.
  Turn TakeTurn();

  // For its Landing.
  void Landed(Landing::Result result);
  // Looks for the view's surface again, if that may have changed.
  void Resurface(const Resurfaced& resurfaced);

  // For a chunk that it watches.
  bool Lacks(const ChunkKey& key, uint64_t revision) const {
    return held_.at(key).revision < revision;
  }
  // `chunks` index the changed ones.
  void Push(News& news, const std::vector<int>& chunks);

  // Sends nothing more.
  void Stop();

 private:
  struct Held {
    uint64_t revision = 0;
    // Otherwise the client has the content but may lack edits: it is resumed or stale, and wanted.
    bool watched = false;
    // Null unless the edge of the client's region runs through the chunk.
    std::unique_ptr<Clip> clip;
  };
  struct Wanted {
    double distance_ly;
    ChunkKey key;
    std::chrono::steady_clock::time_point since;
  };

  struct Asked {
    uint64_t request_id;
    Position position;
    v1::View view;
    // The client did not send it: it is the last view, whose surface is to be found again.
    bool again = false;
  };
  struct Ground {
    FoundSurface found;
    v1::Surface description;
  };

  void MoveView();
  // The part of a chunk that is in the client's region. Nothing if all of it is.
  std::optional<Box> PartInRegion(const ChunkKey& key) const;
  bool Reaches(const ChunkKey& key) const;
  // Null if the client is shown none of it.
  Frame FrameOf(News& news, const std::vector<int>& chunks);
  void WatchStar(std::string star);
  // Returns whether the asked view can be taken now.
  bool FindGround();
  bool landed() const { return taken_ && taken_->view.has_surface(); }
  void LandAgain();
  void AskAgain();
  // Forgets its chunks and its last view, and with Restart has the client drop them too.
  void Forget();
  void Restart();
  CacheKey KeyOf(const ChunkKey& key) const { return {key, with_names_ && !OnSurface(key)}; }
  const v1::ViewComplete& Ranges(const Position& position, v1::View view);
  void DropOutside(const View& view);
  void SortWanted();
  void Send(const ChunkKey& key, Chunk& chunk);

  Hub& hub_;
  Session& session_;
  Outbox& outbox_;

  // The newest View, until MoveView takes it.
  std::optional<Asked> asked_;
  bool move_posted_ = false;
  // The one that it took last.
  std::optional<Asked> taken_;
  // With a region: the star of the view's surface, which an edit may move out of it.
  std::string watched_star_;
  Ground ground_;
  Landing landing_;
  View view_;
  bool has_view_ = false;
  bool with_names_ = false;
  // Of the view whose ViewComplete is still to be sent.
  std::optional<uint64_t> unanswered_;
  // Ranges are planned anew only when the view changes in size or moves to another chunk.
  v1::ViewComplete ranges_;
  std::string planned_for_;
  Cell planned_in_;

  absl::flat_hash_map<ChunkKey, Held, ChunkKeyHash> held_;
  // The nearest is at the back.
  std::vector<Wanted> wanted_;
  bool awaits_turn_ = false;
};

}  // namespace farfield
