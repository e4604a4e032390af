#include "stream/news.h"

#include <algorithm>

#include "stream/session.h"

namespace farfield {

void News::UnwatchStar(const std::string& star, uint64_t session) {
  visitors_[star].erase(session);
  if (visitors_[star].empty()) visitors_.erase(star);
}

void News::Hear(const Bulletin& bulletin) {
  mark_ = bulletin.mark;
  const uint32_t galaxy_revision = described_->galaxy_revision();
  if (described_ != bulletin.described) described_ = bulletin.described;
  if (described_->galaxy_revision() != galaxy_revision) {
    shard_.ForEachSession([](Session& session) {
      if (session.greeted()) session.view_sender().GalaxyRevised();
    });
  }
  if (bulletin.resurfaced.all || !bulletin.resurfaced.planets.empty()) {
    shard_.ForEachSession(
        [&](Session& session) { session.view_sender().Resurface(bulletin.resurfaced); });
  }
  std::set<uint64_t> visitors;
  for (const auto& [star, sessions] : visitors_) {
    if (std::ranges::binary_search(bulletin.ids, star))
      visitors.insert(sessions.begin(), sessions.end());
  }
  for (const uint64_t id : visitors) shard_.Find(id)->view_sender().Resurface({.all = true});
  for (const uint64_t id : std::exchange(followers_, {})) shard_.Find(id)->answers().Pump();
}

}  // namespace farfield
