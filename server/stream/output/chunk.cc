#include "stream/output/chunk.h"

#include "wire/sites.h"
#include "wire/surfaces.h"
#include "world/view_ranges.h"

namespace farfield {
namespace {

// The cache's own records of a chunk.
constexpr size_t kEntryBytes = 900;
constexpr size_t kFieldHeaderBytes = 4;

EncodedContent Clipped(const v1::WorldInfo& world, const Box& box, const EncodedContent& whole) {
  EncodedContent content;
  for (v1::ChunkContent& part : PartsOf(whole)) {
    ClipContent(world, box, part);
    content.stars += part.stars().x_size();
    if (whole.space_sites > 0) content.space_sites += part.objects_size();
    content.messages.push_back(Wrapped(kContentField, part.SerializeAsString()));
  }
  return content;
}

}  // namespace

Chunk::Chunk(const World& world, const CacheKey& key, const Surface* surface, Watchers& watchers)
    : watchers_(watchers.Of(key.chunk)), key_(key.chunk), bytes_(kEntryBytes) {
  const Generator& generator = world.generator();
  EncodedContent content;
  if (OnSurface(key_)) {
    content = surface->Content(generator, key_.cell, key.hidden);
  } else if (InSpace(key_)) {
    content =
        EncodeSpaceChunk(generator, key_.tier, key_.cell, key.with_names, key.hidden, key.coding);
  }
  if (key.part) content = Clipped(world.info(), *key.part, content);
  stars_ = content.stars + kStarsPerSite * content.space_sites;
  digest_ = content.Digest();
  galaxy_revision_ = generator.game().tables().revision;
  for (std::string& message : content.messages) {
    wire_bytes_ += message.size();
    bytes_ +=
        content_.emplace_back(std::make_shared<const std::string>(std::move(message)))->capacity();
  }
  ReadEdits(world, key.part.has_value());
  if (!key.part) StateFor({});
}

void Chunk::Prefetch() const {
  if (!content_.empty()) __builtin_prefetch(content_.front().get());
  __builtin_prefetch(whole_state_.get());
  __builtin_prefetch(watchers_.get());
}

void Chunk::ReadEdits(const World& world, bool for_regions) {
  std::vector<EncodedEditPtr> edits;
  age_ = world.edits()->VisitChunk(
      key_, [&] { edits.clear(); },
      {.object =
           [&](v1::Object object, auto) {
             edits.push_back(std::make_shared<EncodedEdit>(world.generated(), key_,
                                                           std::move(object), for_regions));
           },
       .tile = [&](const v1::EditedTile& tile,
                   auto) { edits.push_back(std::make_shared<EncodedEdit>(tile)); }});
  for (EncodedEditPtr& edit : edits) Add(std::move(edit));
}

void Chunk::Count(const EncodedEdit& edit, int sign) {
  bytes_ += sign * edit.Bytes();
  wire_bytes_ += sign * (edit.whole.size() + kFieldHeaderBytes);
  if (!edit.hidden) return;
  const auto count = [&](const std::string& reader) {
    if ((hidden_[reader] += sign) == 0) hidden_.erase(reader);
  };
  count("");
  for (const auto& [reader, shown] : edit.hidden->for_readers) count(reader);
}

void Chunk::Add(EncodedEditPtr edit) {
  Count(*edit, 1);
  edits_.insert(std::move(edit));
}

void Chunk::Remove(std::string_view id) {
  const auto found = edits_.find(id);
  if (found == edits_.end()) return;
  Count(**found, -1);
  edits_.erase(found);
}

Frame Chunk::EncodeState(const Access& access, Clip* clip) const {
  v1::ChunkState head;
  *head.mutable_key() = ToProto(key_);
  head.set_revision(age_.revision);
  head.set_partial(clip && clip->partial());
  std::string scratch;
  std::string state = head.SerializeAsString();
  for (const EncodedEditPtr& edit : edits_) {
    if (!clip) {
      AppendField(edit->is_tile() ? +v1::ChunkState::kTilesFieldNumber
                                  : +v1::ChunkState::kObjectsFieldNumber,
                  edit->For(access, scratch), state);
    } else if (const std::string shown = clip->Show(*edit, access); !shown.empty()) {
      AppendField(v1::ChunkState::kObjectsFieldNumber, shown, state);
    }
  }
  std::string message;
  AppendField(v1::ServerMessage::kChunkStateFieldNumber, state, message);
  return std::make_shared<const std::string>(std::move(message));
}

Frame Chunk::StateFor(const Access& access, Clip* clip) {
  const bool whole = hidden_.empty() || access.admin();
  if (clip || (!whole && !access.NamesAmong(hidden_).empty())) return EncodeState(access, clip);
  Frame& shared = whole ? whole_state_ : public_state_;
  if (!shared) shared = EncodeState(access, nullptr);
  return shared;
}

void Chunk::Apply(const EncodedChunkChange& change) {
  if (change.revision() <= age_.as_of) return;
  whole_state_ = public_state_ = nullptr;
  age_ = {change.revision(), change.revision()};
  for (const std::string& id : change.removed()) Remove(id);
  for (const EncodedEditPtr& edit : change.edits()) {
    Remove(edit->id);
    if (edit->revision != 0) Add(edit);
  }
}

}  // namespace farfield
