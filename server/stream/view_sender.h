#pragma once

#include <absl/container/flat_hash_map.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "stream/hub.h"
#include "stream/landing.h"
#include "stream/output/chunk_outlet.h"
#include "stream/output/clip.h"
#include "stream/output/encoded_changes.h"
#include "stream/output/outbox.h"
#include "stream/output/view.h"
#include "stream/resume_check.h"

namespace farfield {

// Keeps one client holding the chunks of its view, with their edits.
class ViewSender {
 public:
  ViewSender(Shard& shard, Session& session, Outbox& outbox);
  ~ViewSender() { Stop(); }
  ViewSender(const ViewSender&) = delete;
  ViewSender& operator=(const ViewSender&) = delete;

  // For a client that asks to generate for itself. Returns whether it may.
  bool LetGenerate();
  void PackStars() { coding_ = StarCoding::kPacked; }

  // These throw an Error for a wrong message, and then change nothing.
  void Resume(const v1::Resume& resume);
  void SetView(uint64_t request_id, v1::View view);
  // The session's access has changed from this. If the client is now shown other things, it drops
  // all its chunks and gets its view anew.
  void Renewed(const Access& before);
  // Has the client drop all its chunks, and get its view anew.
  void Reload();
  // The same, after telling it of a new revision of the galaxy.
  void GalaxyRevised();

  // Where its newest view is. Throws kBusy if that has yet to land.
  Standpoint Where() const;

  // Between these two, a View waits for no turn of its own: the last is acted on at the end.
  void StartReading() { reading_ = true; }
  void EndReading();

  // Starts to fetch what a move will read.
  void Prefetch() const;

  // Sends what is ready and has room, and asks for a turn at the workers if more is wanted.
  void Pump();
  // The next few chunks that nobody has asked for, now marked as loading. Unless there are none,
  // another turn follows.
  Load TakeTurn();

  // For its ResumeCheck.
  void Checked(const ResumeCheck::Finding& finding);
  // For its Landing.
  void Landed(Landing::Result result);
  // Looks for the view's surface again, if that may have changed. The planets must be sorted.
  void Resurface(const Resurfaced& resurfaced);

  // Sends those of the changes that the client lacks; `chunks` index the ones that it may.
  void Push(const EncodedChanges& encoded, std::span<const int> chunks);

  // Sends nothing more.
  void Stop();

 private:
  struct Held {
    // The client has the effect of every edit up to this one.
    uint64_t revision = 0;
    // Without it the client has the content but may lack edits: it is resumed or stale, and wanted.
    Watchers::Watch watch;
    // It has been promised a new state.
    bool stale = false;
    // Those that count towards the budget; unset for a resumed chunk that is yet to be looked at.
    std::optional<uint32_t> stars;
    // Null unless the edge of Bounds runs through the chunk.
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
    Frame recipe;
  };

  bool MayGenerate() const;
  void MoveView();
  // All that the client is shown of a chunk's tier: its region, and its cube of stars.
  std::optional<Box> Bounds(const ChunkKey& key) const;
  // The part of a chunk that is within those. Nothing if all of it is.
  std::optional<Box> PartShown(const ChunkKey& key) const;
  bool Reaches(const ChunkKey& key) const;
  void MoveSoon();
  // Returns whether the asked view's ranges are known. If not, a worker plans them.
  bool FindRanges();
  // The same for the cube of a crowded view, and for whether resumed chunks can be believed.
  bool FindCube();
  bool CheckResumed();
  // Returns whether the account can afford so many chunks. If not, the asked view is refused.
  bool AffordView(size_t chunks);
  void Charge(size_t chunks, bool forced);
  void WatchStar(std::string star);
  // Returns whether the asked view can be taken now.
  bool FindGround();
  bool landed() const { return taken_ && taken_->view.has_surface(); }
  void LandAgain();
  void AskAgain();
  // Forgets its chunks and its last view, and with Restart has the client drop them too.
  void Forget();
  void Restart();
  CacheKey KeyOf(const ChunkKey& key) const;
  // Drops what the next view does not keep, and wants what it adds.
  void Exchange(const View& next);
  void Drop(std::span<const ChunkKey> keys);

  // The star budget: view_sender_budget.cc.
  bool HoldsStars(const ChunkKey& key) const;
  // The asked view's, as far as its chunks are wanted.
  v1::ViewComplete RangesToHold() const;
  // Takes the asked view's cube, or none. If that differs, all stars are sent anew.
  void ChangeCube();
  // Drops chunks that are well beyond this distance, if that makes room for so many more stars.
  bool MakeRoom(size_t stars, double distance_ly);
  // Does without what is still wanted of this chunk's tier, which is no nearer.
  void EndTierAt(ChunkKey key);
  void NoteLeftOut(const ChunkKey& key);

  void SortWanted();
  void Send(const CacheKey& key, Chunk& chunk);

  Shard& shard_;
  Hub& hub_;
  Session& session_;
  Outbox& outbox_;
  ChunkOutlet outlet_{outbox_};

  // The newest View, until MoveView takes it.
  std::optional<Asked> asked_;
  bool move_posted_ = false;
  bool reading_ = false;
  bool move_due_ = false;
  // The one that it took last.
  std::optional<Asked> taken_;
  // With a region: the star of the view's surface, which an edit may move out of it.
  std::string watched_star_;
  Ground ground_;
  Landing landing_;
  View view_;
  bool has_view_ = false;
  bool with_names_ = false;
  StarCoding coding_ = StarCoding::kPlain;
  // Of the view whose ViewComplete is still to be sent.
  std::optional<uint64_t> unanswered_;
  v1::ViewComplete ranges_;
  // The newest that it has, for the view that it took or the one that is asked.
  RangePlanner::Key planned_for_;
  RangePlanner::Ranges plan_;
  bool planning_ = false;
  // The one in force, and the newest that has been planned, for a view of that shape.
  std::optional<StarCube> cube_;
  std::optional<StarCube> planned_cube_;
  RangePlanner::Shape cube_shape_;
  // Under this plan, whole chunks have turned out to leave out the nearest stars.
  std::optional<RangePlanner::Key> cornered_;
  // Until the first view is taken.
  std::optional<ResumeCheck> resumed_;

  absl::flat_hash_map<ChunkKey, Held, ChunkKeyHash> held_;
  // The nearest is at the back.
  std::vector<Wanted> wanted_;
  bool awaits_turn_ = false;
  // Near the view, and held when they left it.
  std::vector<ChunkKey> lingering_;
  // In the view, but neither held nor wanted: the next move wants them again.
  std::vector<ChunkKey> left_out_;
  // Of the held chunks.
  size_t stars_ = 0;
  // Those of them that have stars, the farthest last. It is made when a view first needs room.
  std::optional<std::vector<std::pair<double, ChunkKey>>> by_distance_;
  // For all those, and for its entries among the watchers.
  Hold hold_;
};

}  // namespace farfield
