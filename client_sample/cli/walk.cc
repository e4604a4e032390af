#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>
#include <span>

#include "client_sample/cli/commands.h"
#include "client_sample/cli/connection.h"
#include "client_sample/cli/journey.h"
#include "wire/convert.h"
#include "wire/surfaces.h"

namespace farfield::client {
namespace {

struct Look {
  std::string_view name;
  // One of a terminal's 256.
  int colour;
  std::string_view mark;
};
constexpr auto kGroundLooks = std::to_array<Look>({
    {"water", 32},
    {"sand", 223},
    {"grass", 71},
    {"dirt", 137},
    {"rock", 245},
    {"snow", 255},
    {"ice", 153},
    {"dust", 248},
    {"basalt", 238},
    {"lava", 202},
});
constexpr auto kCoverLooks = std::to_array<Look>({
    {"none", 0, "  "},
    {"forest", 22, "/\\"},
    {"road", 230, "░░"},
    {"bridge", 130, "=="},
    {"building", 160, "██"},
    {"flowers", 225, "' "},
    {"bush", 28, "o "},
    {"crag", 240, "^^"},
    {"field", 220, "≡≡"},
    {"well", 24, "()"},
    {"cactus", 28, "Y "},
});

std::string_view NameIn(const google::protobuf::RepeatedPtrField<std::string>& palette,
                        uint32_t number) {
  if (std::cmp_greater_equal(number, palette.size())) return "unknown";
  return palette[static_cast<int>(number)];
}

Look LookOf(std::span<const Look> looks, std::string_view name, Look otherwise) {
  const auto found = std::ranges::find(looks, name, &Look::name);
  return found == looks.end() ? otherwise : *found;
}

class Walk {
 public:
  Walk(const ServerFlags& server, const WalkFlags& flags)
      : flags_(flags),
        heading_(TileFlag("--heading", flags.heading)),
        connection_(
            server,
            WithCompany({.changes = [this](const v1::Changes& changes) { Notice(changes); }},
                        [this](std::string_view line) { Say(line); })) {
    if (heading_.x() == 0 && heading_.y() == 0)
      throw Error(ErrorCode::kInvalidArgument, "--heading must not be 0,0");
  }

  void Run() {
    Land();
    CatchInterrupt();
    if (flags_.seen) client().Watch();
    Stroll();
    std::signal(SIGINT, SIG_DFL);
    TakeOff();
  }

 private:
  Client& client() { return connection_.client(); }
  const v1::Surface& surface() { return *client().surface(); }
  const v1::Tile& here() const { return view_.surface().at(); }

  void Land() {
    if (flags_.speed_tiles_per_second > 1e6)
      throw Error(ErrorCode::kTooLarge, "--speed is past a million tiles a second");
    if (const uint32_t limit = client().welcome()->limits().view_tiles(); flags_.distance > limit)
      throw Error(ErrorCode::kTooLarge, "--distance is past the server's limit of {} tiles", limit);
    v1::SurfaceView& on = *view_.mutable_surface();
    on.set_planet(flags_.planet);
    on.set_distance_tiles(flags_.distance);
    if (!flags_.from.empty()) *on.mutable_at() = TileFlag("--from", flags_.from);
    AwaitView();
    start_ = on.has_at() ? on.at() : surface().landing();
    if (start_.y() < 0 || std::cmp_greater_equal(start_.y(), surface().height())) {
      throw Error(ErrorCode::kOutOfRange, "--from: this planet has rows 0 to {}",
                  surface().height() - 1);
    }
    MoveTo(0);
    Say(fmt::format("Landed on {} ({}), a {} world of {} x {} tiles with {} settlements.",
                    Quoted(surface().name()), surface().planet(), surface().kind(),
                    surface().width(), surface().height(), surface().settlement_count()));
    Report();
  }

  // It stops at a pole.
  void MoveTo(double tiles) {
    const double scale = tiles / std::hypot(heading_.x(), heading_.y());
    const double width = surface().width();
    const double x = std::round(start_.x() + heading_.x() * scale);
    const double y = std::round(start_.y() + heading_.y() * scale);
    *view_.mutable_surface()->mutable_at() =
        MakeTile(static_cast<int>(x - width * std::floor(x / width)),
                 static_cast<int>(std::clamp<double>(y, 0, surface().height() - 1)));
    client().SetView(view_);
    if (!flags_.seen) return;
    const double pace = flags_.speed_tiles_per_second / std::hypot(heading_.x(), heading_.y());
    const double row = start_.y() + 0.5 + heading_.y() * scale;
    const double kept = std::clamp<double>(row, 0, surface().height());
    v1::Entity avatar =
        Avatar("walker", Moved(At("0,0"), {start_.x() + 0.5 + heading_.x() * scale, kept, 0}),
               {heading_.x() * pace, kept == row ? heading_.y() * pace : 0, 0});
    avatar.mutable_place()->set_frame("surface");
    avatar.mutable_place()->set_id(surface().planet());
    client().Publish(std::move(avatar));
  }

  void Stroll() {
    const auto departure = std::chrono::steady_clock::now();
    double reported_seconds = 0;
    for (bool there = false; !there && interrupted == 0;) {
      connection_.Poll();
      double seconds =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - departure).count();
      there = flags_.seconds > 0 && seconds >= flags_.seconds;
      if (there) seconds = flags_.seconds;
      MoveTo(seconds * flags_.speed_tiles_per_second);
      if (there) AwaitView();
      if (there || seconds - reported_seconds >= kSecondsPerReport) {
        Report();
        reported_seconds = seconds;
      }
      if (connection_.status().due()) DrawMap();
    }
  }

  void TakeOff() {
    if (flags_.seen) client().Withdraw();
    while (open_questions_ > 0) connection_.Poll();
    const Totals totals = client().totals();
    v1::Lookup lookup;
    lookup.set_id(surface().planet());
    view_.Clear();
    client().Find(lookup, [&](const v1::ObjectList& found, const v1::Error* error) {
      ThrowIfFailed(error);
      SetPosition(PositionOf(found.objects().at(0)), *view_.mutable_position());
    });
    while (!view_.has_position()) connection_.Poll();
    view_.set_distance_ly(std::min(16.0, client().welcome()->limits().view_ly()));
    AwaitView();
    Say(fmt::format(
        "Took off, with {} stars in view. The surface was {} tiles, at {:.2f} bytes each.",
        client().totals().stars_received, totals.tiles_received,
        static_cast<double>(totals.bytes_received) / static_cast<double>(totals.tiles_received)));
  }

  void AwaitView() {
    client().SetView(view_);
    while (!client().view_complete()) connection_.Poll();
  }

  void Report() {
    const std::optional<Tile> tile = client().FindTile(here().x(), here().y());
    if (!tile) return;
    const v1::Palettes& names = surface().palettes();
    Say(fmt::format(
        "{:>11}  {}{}, at height {}", fmt::format("{},{}", here().x(), here().y()),
        tile->cover == 0 ? "" : fmt::format("{} on ", NameIn(names.covers(), tile->cover)),
        NameIn(names.grounds(), tile->ground), tile->height));
    const auto width = static_cast<int>(surface().width());
    const Chunk* chunk =
        client().FindChunk(ToProto(AddressOf(surface().id(), width, here().x(), here().y()).chunk));
    for (const v1::Settlement& settlement : chunk->Settlements()) Visit(settlement);
  }

  void Visit(const v1::Settlement& brief) {
    if (!visited_.insert(brief.id()).second) return;
    v1::SettlementsQuery query;
    query.set_id(brief.id());
    ++open_questions_;
    client().Settlements(query, [this](const v1::SettlementList& list, const v1::Error*) {
      --open_questions_;
      for (const v1::Settlement& near : list.settlements()) {
        Say(fmt::format("{:11}  near {}, a {} with {} buildings standing ({})", "",
                        Quoted(near.name()), near.kind(),
                        std::ranges::count(near.buildings(), false, &v1::SettlementPart::gone),
                        near.id()));
      }
    });
  }

  void Notice(const v1::Changes& changes) {
    int tiles = 0;
    std::set<std::string> ids;
    for (const v1::ChunkChange& change : changes.chunks()) {
      tiles += change.tiles_size();
      ids.insert(change.removed().begin(), change.removed().end());
      for (const v1::Object& object : change.objects()) ids.insert(object.id());
    }
    const std::string who = changes.author().empty() ? "someone" : Quoted(changes.author());
    for (const std::string& id : ids) Say(fmt::format("{:11}  {} changed {}", "", who, id));
    if (tiles > 0) Say(fmt::format("{:11}  {} changed {} of the tiles in view", "", who, tiles));
  }

  void DrawMap() {
    StatusArea& status = connection_.status();
    const int columns = std::clamp(status.columns() / 2 - 1, 1, 59);
    const int rows = std::clamp(status.rows() - 10, 1, 25);
    const v1::Palettes& names = surface().palettes();
    std::string map;
    for (int down = -rows / 2; down < rows - rows / 2; ++down) {
      for (int east = -columns / 2; east < columns - columns / 2; ++east) {
        const std::optional<Tile> tile = client().FindTile(here().x() + east, here().y() + down);
        if (!tile) {
          map += "\x1b[0m  ";
          continue;
        }
        const Look ground = LookOf(kGroundLooks, NameIn(names.grounds(), tile->ground), {"", 137});
        const Look cover =
            east == 0 && down == 0
                ? Look{"", 16, "@ "}
                : LookOf(kCoverLooks, NameIn(names.covers(), tile->cover), {"", 236, "• "});
        map += fmt::format("\x1b[48;5;{};38;5;{}m{}", ground.colour, cover.colour, cover.mark);
      }
      map += "\x1b[0m\n";
    }
    status.Show(fmt::format("{} {},{}   Ctrl-C takes off\n", map, here().x(), here().y()));
  }

  void Say(std::string_view line) {
    connection_.status().Clear();
    PrintLine(line);
  }

  WalkFlags flags_;
  v1::Tile heading_;
  Connection connection_;
  v1::Tile start_;
  v1::View view_;
  std::set<std::string> visited_;
  int open_questions_ = 0;
};

}  // namespace

void RunWalk(const ServerFlags& server, const WalkFlags& flags) { Walk(server, flags).Run(); }

}  // namespace farfield::client
