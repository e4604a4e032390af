#include "stream/news.h"

#include "stream/sight.h"

namespace farfield {

News::News(const v1::Changes& changes) : changes_(changes) {
  for (const v1::ChunkChange& change : changes.chunks()) {
    for (const v1::Object& object : change.objects()) {
      if (HasHidden(object)) owners_.insert(object.owner());
    }
    for (const v1::EditedTile& tile : change.tiles()) has_hidden_ |= HasHidden(tile);
  }
  has_hidden_ |= !owners_.empty();
}

v1::ServerMessage News::MessageFor(const Access& access, const std::vector<int>& chunks) const {
  v1::ServerMessage message;
  message.mutable_changes()->set_author(changes_.author());
  for (const int i : chunks) *message.mutable_changes()->add_chunks() = changes_.chunks(i);
  if (has_hidden_) Redact(access, message);
  return message;
}

const Frame& News::FrameFor(const Access& access, const std::vector<int>& chunks) {
  std::string audience = !has_hidden_ || access.admin()    ? "all"
                         : owners_.contains(access.player) ? "owner " + access.player
                                                           : "public";
  Frame& frame = frames_[{std::move(audience), chunks}];
  if (!frame) frame = Encode(MessageFor(access, chunks));
  return frame;
}

}  // namespace farfield
