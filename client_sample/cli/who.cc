#include "client_sample/cli/connection.h"
#include "text/json.h"

namespace farfield::client {
namespace {

v1::Place PlaceOf(const WhoFlags& flags) {
  v1::Place place;
  for (const auto& [frame, id] :
       {std::pair("system", flags.system), {"body", flags.body}, {"surface", flags.surface}}) {
    if (id.empty()) continue;
    place.set_frame(frame);
    place.set_id(id);
  }
  if (!flags.at.empty()) *place.mutable_position() = PositionFlag("--at", flags.at);
  return place;
}

void Stay(const ServerFlags& server, const WhoFlags& flags) {
  const auto printing = [](const char* event) {
    return [event](const Entity& entity) {
      v1::Entity newest = entity.Newest();
      newest.clear_anchor();
      PrintLine(fmt::format(R"({{"{}":{}}})", event, ToJson(newest)));
    };
  };
  Connection connection(server, {.entered = printing("entered"),
                                 .state_changed = printing("state_changed"),
                                 .left = printing("left"),
                                 .signal = [](const v1::Signal& signal) {
                                   PrintLine(fmt::format(R"({{"signal":{}}})", ToJson(signal)));
                                 }});
  v1::Watch watch;
  *watch.mutable_place() = PlaceOf(flags);
  watch.set_count(flags.count);
  if (!flags.surface.empty()) {
    watch.set_range_tiles(flags.range);
  } else if (watch.place().frame().empty()) {
    watch.set_range_ly(flags.range);
  } else {
    watch.set_range_m(flags.range);
  }
  connection.client().Watch(watch);
  for (;;) connection.Poll();
}

}  // namespace

void RunWho(const ServerFlags& server, const WhoFlags& flags) {
  if (flags.follow) return Stay(server, flags);
  const v1::Place place = PlaceOf(flags);
  v1::LocateQuery query;
  query.set_player(flags.player);
  query.set_frame(place.frame());
  query.set_id(place.id());
  if (place.has_position()) *query.mutable_centre() = place.position();
  query.set_range(flags.range);
  query.set_count(flags.count);
  Connection connection(server);
  bool done = false;
  connection.client().Locate(query, [&](v1::EntityList list, const v1::Error* error) {
    ThrowIfFailed(error);
    for (v1::Entity& entity : *list.mutable_entities()) {
      entity.clear_anchor();
      PrintLine(ToJson(entity));
    }
    if (std::cmp_less(list.entities_size(), list.total()))
      connection.Note(fmt::format("There are {} in all; see --count.", list.total()));
    if (list.partial()) connection.Note("Another node did not answer, so some may be missing.");
    done = true;
  });
  while (!done) connection.Poll();
}

}  // namespace farfield::client
