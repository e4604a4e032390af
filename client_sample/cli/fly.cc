#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string_view>

#include "client_sample/cli/commands.h"
#include "client_sample/cli/connection.h"
#include "client_sample/cli/journey.h"
#include "client_sample/cli/windscreen.h"
#include "core/coordinates.h"
#include "generate/galaxy/spectral.h"
#include "wire/convert.h"

namespace farfield::client {
namespace {

// Such as "an orange giant" or "a red dwarf".
std::string PlainWords(std::string_view type) {
  constexpr std::string_view kClasses = "OBAFGKM";
  constexpr std::array<std::string_view, kClasses.size()> kColours = {
      "a blue", "a blue-white", "a white", "a yellow-white", "a yellow", "an orange", "a red"};
  if (type.starts_with('D')) return "a white dwarf";
  if (type == kBlackHoleType) return "a black hole";
  if (type == "NS") return "a neutron star";
  if (type.find_first_of("LTY") == 0) return "a brown dwarf";
  const size_t index = kClasses.find(type.substr(0, 1));
  if (type.empty() || index == std::string_view::npos) return "a star";
  const size_t size_at = type.find_first_of("IV");
  const std::string_view size = size_at == std::string_view::npos ? "V" : type.substr(size_at);
  std::string_view noun = "supergiant";
  if (size.starts_with('V')) noun = index >= kClasses.find('G') ? "dwarf" : "star";
  if (size == "IV") noun = "subgiant";
  if (size == "II" || size == "III") noun = "giant";
  return fmt::format("{} {}", kColours[index], noun);
}

// Generated names are plain; players' names may hold anything.
std::string Introduce(const v1::Object& object) {
  const std::string name = object.revision() == 0 ? object.name() : Quoted(object.name());
  if (object.kind() != kStarKind) return fmt::format("{}, of kind {}", name, Quoted(object.kind()));
  constexpr std::array<std::string_view, 5> kCompanions = {"", "", ", double", ", triple",
                                                           ", quadruple"};
  return fmt::format("{}, {} ({}, {:g} suns{})", name, PlainWords(object.spectral_type()),
                     object.spectral_type(), object.luminosity_solar(),
                     kCompanions[std::min(object.star_count(), 4U)]);
}

Vec3 UnitHeading(const std::string& text) {
  const Vec3 heading = PositionOf(PositionFlag("--heading", text)) - Position();
  const double length = Length(heading);
  if (length == 0) throw Error(ErrorCode::kInvalidArgument, "--heading must not be 0,0,0");
  return {heading[0] / length, heading[1] / length, heading[2] / length};
}

class Flight {
 public:
  Flight(const ServerFlags& server, const FlyFlags& flags)
      : flags_(flags),
        heading_(UnitHeading(flags.heading)),
        connection_(server, WithCompany({}, [this](std::string_view line) { Say(line); })) {}

  void Run() {
    view_ = connection_.LoadView(flags_.view);
    start_ = view_.position();
    Say(fmt::format("Leaving {} at {:g} ly a second, with {} stars in view.",
                    flags_.view.position.empty() ? "the spawn" : flags_.view.position,
                    flags_.speed_ly_per_second, CountInView()));
    CatchInterrupt();
    if (flags_.seen) client().Watch();
    Cruise();
    std::signal(SIGINT, SIG_DFL);
    Arrive();
  }

 private:
  Client& client() { return connection_.client(); }
  double FlownLy() const { return seconds_ * flags_.speed_ly_per_second; }

  void Cruise() {
    const auto departure = std::chrono::steady_clock::now();
    double reported_seconds = 0;
    for (bool there = false; !there && interrupted == 0;) {
      connection_.Poll();
      seconds_ =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - departure).count();
      there = flags_.seconds > 0 && seconds_ >= flags_.seconds;
      if (there) seconds_ = flags_.seconds;
      *view_.mutable_position() = Moved(
          start_, {heading_[0] * FlownLy(), heading_[1] * FlownLy(), heading_[2] * FlownLy()});
      client().SetView(view_);
      if (flags_.seen) {
        client().Publish(Avatar("ship", view_.position(),
                                Scaled(heading_, there ? 0 : flags_.speed_ly_per_second)));
      }
      if (there || seconds_ - reported_seconds >= kSecondsPerReport) {
        ReportPassing((seconds_ - reported_seconds) * flags_.speed_ly_per_second);
        reported_seconds = seconds_;
      }
      if (connection_.status().due()) DrawCockpit();
    }
  }

  void Arrive() {
    while (!client().view_complete() || open_lookups_ > 0) connection_.Poll();
    const Totals& totals = client().totals();
    Say(
        fmt::format("Arrived after {:.0f} ly, with {} stars in view. The server sent {} stars in "
                    "{} chunks, {:.2f} MB.",
                    FlownLy(), CountInView(), totals.stars_received, totals.chunks_received,
                    static_cast<double>(totals.bytes_received) / 1e6));
  }

  // Tells of whatever looked brightest as the last `stretch_ly` went by.
  void ReportPassing(double stretch_ly) {
    if (client().state() != State::kConnected) return;
    double best_flux = 0;
    double best_distance_ly = 0;
    v1::Lookup lookup;
    client().ForEach(view_.position(), [&](const Sighting& star) {
      const double ahead_ly = Dot(star.offset_ly, heading_);
      if (ahead_ly > 0 || ahead_ly <= -stretch_ly) return;
      const double aside_ly2 = Dot(star.offset_ly, star.offset_ly) - ahead_ly * ahead_ly;
      // The square root keeps distant giants from taking every line.
      const double flux = std::sqrt(star.luminosity_solar) / aside_ly2;
      if (aside_ly2 < 1e-6 || flux <= best_flux) return;
      best_flux = flux;
      best_distance_ly = std::sqrt(aside_ly2);
      lookup.set_id(star.Describe().id());
    });
    if (!lookup.has_id()) return;
    // Chunks come without names, which would double their size.
    const std::string passing =
        fmt::format("{:6.0f} ly  {:5.1f} ly from", FlownLy(), best_distance_ly);
    ++open_lookups_;
    client().Find(lookup, [this, passing](const v1::ObjectList& found, const v1::Error*) {
      --open_lookups_;
      // Someone may have just destroyed it.
      if (found.objects().empty() || found.objects(0).gone()) return;
      Say(fmt::format("{} {}", passing, Introduce(found.objects(0))));
    });
  }

  void DrawCockpit() {
    StatusArea& status = connection_.status();
    Windscreen windscreen(std::clamp(status.columns() - 2, 1, 118),
                          std::clamp(status.rows() - 10, 1, 22), heading_);
    uint64_t stars = 0;
    client().ForEach(view_.position(), [&](const Sighting& star) {
      windscreen.Add(star);
      ++stars;
    });
    status.Show(fmt::format("{} {:.0f} ly flown   {} stars in view   {:.2f} MB   Ctrl-C stops\n",
                            windscreen.Draw(), FlownLy(), stars,
                            static_cast<double>(client().totals().bytes_received) / 1e6));
  }

  uint64_t CountInView() {
    uint64_t stars = 0;
    client().ForEach(view_.position(), [&](const Sighting&) { ++stars; });
    return stars;
  }

  void Say(std::string_view line) {
    connection_.status().Clear();
    PrintLine(line);
  }

  FlyFlags flags_;
  Vec3 heading_;
  Connection connection_;
  v1::Position start_;
  v1::View view_;
  double seconds_ = 0;
  int open_lookups_ = 0;
};

}  // namespace

void RunFly(const ServerFlags& server, const FlyFlags& flags) { Flight(server, flags).Run(); }

}  // namespace farfield::client
