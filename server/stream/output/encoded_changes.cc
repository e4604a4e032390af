#include "stream/output/encoded_changes.h"
#include <fmt/format.h>

namespace farfield {

EncodedChunkChange::EncodedChunkChange(const GeneratedWorld& generated_world,
                                       v1::ChunkChange change, bool for_regions)
    : key_(FromProto(change.key())),
      revision_(change.revision()),
      for_regions_(for_regions),
      removed_(change.removed().begin(), change.removed().end()) {
  for (v1::Object& object : *change.mutable_objects())
    edits_.push_back(
        std::make_shared<EncodedEdit>(generated_world, key_, std::move(object), for_regions));
  for (const v1::EditedTile& tile : change.tiles())
    edits_.push_back(std::make_shared<EncodedEdit>(tile));
  for (const EncodedEditPtr& edit : edits_) {
    if (!edit->hidden) continue;
    owners_.insert("");
    for (const auto& [reader, shown] : edit->hidden->for_readers) owners_.insert(reader);
  }
  For({}, nullptr);
}

size_t EncodedChunkChange::Bytes() const {
  size_t bytes = 2 * sizeof *this + removed_.size() * 2 * sizeof(std::string);
  for (const EncodedEditPtr& edit : edits_) bytes += edit->Bytes();
  return bytes;
}

Frame EncodedChunkChange::Encoded(const Access& access, Clip* clip) const {
  using Change = v1::ChunkChange;
  Change head;
  *head.mutable_key() = ToProto(key_);
  head.set_revision(revision_);
  std::string change = head.SerializeAsString();
  const size_t empty = change.size();
  std::string scratch;
  for (const std::string& id : removed_) {
    if (!clip || clip->Forget(id)) AppendField(Change::kRemovedFieldNumber, id, change);
  }
  for (const EncodedEditPtr& edit : edits_) {
    if (!clip) {
      AppendField(edit->is_tile() ? +Change::kTilesFieldNumber : +Change::kObjectsFieldNumber,
                  edit->For(access, scratch), change);
    } else if (const std::string shown = clip->Show(*edit, access); !shown.empty()) {
      AppendField(Change::kObjectsFieldNumber, shown, change);
    } else if (clip->Forget(edit->id)) {
      AppendField(Change::kRemovedFieldNumber, edit->id, change);
    }
  }
  if (clip && change.size() == empty) return nullptr;
  std::string field;
  AppendField(v1::Changes::kChunksFieldNumber, change, field);
  return std::make_shared<const std::string>(std::move(field));
}

Frame EncodedChunkChange::For(const Access& access, Clip* clip) const {
  if (clip) return Encoded(access, clip);
  if (owners_.empty() && whole_) return whole_;
  const std::lock_guard lock(mutex_);
  Frame& shared = owners_.empty() || access.admin()
                      ? whole_
                      : redacted_[fmt::format("{}", fmt::join(access.NamesAmong(owners_), "\n"))];
  if (!shared) shared = Encoded(access, nullptr);
  return shared;
}

}  // namespace farfield
