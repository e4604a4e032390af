// The half of a Feed that sends chunks and their changes, as its client may see them.

#include "stream/feed.h"
#include "stream/session.h"

namespace farfield {

std::optional<Box> Feed::PartInRegion(const ChunkKey& key) const {
  const std::optional<Box>& region = session_.access().region;
  if (!region || OnSurface(key)) return std::nullopt;
  const Box whole = ChunkBounds(hub_.world().info(), key);
  const Box part = whole.Intersect(*region);
  return part == whole ? std::nullopt : std::optional(part);
}

bool Feed::Reaches(const ChunkKey& key) const {
  const std::optional<Box> part = PartInRegion(key);
  return !part || !part->Empty();
}

void Feed::Send(const ChunkKey& key, Chunk& chunk) {
  const Access& access = session_.access();
  const auto [entry, is_new] = held_.try_emplace(key);
  Held& held = entry->second;
  if (PartInRegion(key)) held.clip = std::make_unique<Clip>(hub_.world(), *access.region);
  if (is_new) {
    for (const Frame& frame : chunk.content())
      outbox_.Send(held.clip ? Encode(held.clip->Content(frame)) : frame);
    ++hub_.totals().chunks_sent;
  }
  if (held.clip) {
    // Even if the client has this state, the clip must learn what is in it.
    v1::ServerMessage state = chunk.StateFor(access);
    held.clip->Cut(*state.mutable_chunk_state());
    if (is_new || held.revision != chunk.revision()) outbox_.Send(state);
    held.revision = chunk.revision();
  } else {
    // A chunk may be loaded with an edit that is stored but not yet announced. A client that
    // resumes with such a chunk must not be set back.
    const bool ahead = held.revision > std::max(hub_.head(), chunk.revision());
    if (is_new || (held.revision != chunk.revision() && !ahead)) {
      outbox_.Send(chunk.StateFrameFor(access));
      held.revision = chunk.revision();
    }
  }
  held.watched = true;
  hub_.Watch(key, session_);
}

Frame Feed::FrameOf(News& news, const std::vector<int>& chunks) {
  const Access& access = session_.access();
  const auto clip_of = [&](int i) {
    return held_.at(FromProto(news.changes().chunks(i).key())).clip.get();
  };
  if (!access.region || std::ranges::none_of(chunks, clip_of)) return news.FrameFor(access, chunks);
  v1::ServerMessage message = news.MessageFor(access, chunks);
  auto& changed = *message.mutable_changes()->mutable_chunks();
  for (int i = changed.size() - 1; i >= 0; --i) {
    if (Clip* clip = clip_of(chunks[i]); clip && !clip->Cut(changed[i]))
      changed.DeleteSubrange(i, 1);
  }
  return changed.empty() ? nullptr : Encode(message);
}

void Feed::Push(News& news, const std::vector<int>& chunks) {
  const v1::Changes& changes = news.changes();
  const Frame frame = FrameOf(news, chunks);
  if (!frame || outbox_.bytes() + frame->size() <= hub_.limits().queue_stale_bytes) {
    for (const int i : chunks)
      held_.at(FromProto(changes.chunks(i).key())).revision = changes.chunks(i).revision();
    if (frame) outbox_.Send(frame);
    return;
  }
  v1::ServerMessage stale;
  for (const int i : chunks) {
    const ChunkKey key = FromProto(changes.chunks(i).key());
    held_.at(key).watched = false;
    hub_.Unwatch(key, session_);
    wanted_.push_back({0, key, std::chrono::steady_clock::now()});
    *stale.mutable_stale()->add_keys() = changes.chunks(i).key();
  }
  outbox_.Send(stale);
  Pump();
}

}  // namespace farfield
