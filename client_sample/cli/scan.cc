// The subcommand that shows systems.

#include <unistd.h>

#include <algorithm>

#include "client_sample/cli/commands.h"
#include "client_sample/cli/connection.h"
#include "farfield/system.h"
#include "text/csv.h"
#include "text/files.h"
#include "text/system_text.h"
#include "wire/content/system_message.h"
#include "wire/convert.h"

namespace farfield::client {
namespace {

std::string PositionRows(const v1::System& system, double days) {
  std::string rows;
  ForEachBody(system, [&](const v1::Body& body) {
    const Au3 at = PositionAt(system, body, days);
    rows += fmt::format("{},{},{},{},{},{},{}\n", CsvCell(body.id()), CsvCell(body.name()),
                        CsvCell(body.kind()), CsvNumber(days), CsvNumber(at[0]), CsvNumber(at[1]),
                        CsvNumber(at[2]));
  });
  return rows;
}

// As a game does it: sets a scan range, and looks at what has arrived.
void ScanAround(Connection& connection, const ScanFlags& flags,
                const std::function<void(const v1::System&)>& print) {
  const v1::View view = connection.LoadView(
      {.position = flags.position, .distance_ly = 0, .scan_ly = flags.range_ly.value_or(0)});
  std::vector<std::pair<double, v1::System>> near;
  connection.client().ForEachSystem(view.position(), [&](const v1::System& system, const Vec3& at) {
    if (Length(at) <= view.scan_ly()) near.emplace_back(Length(at), system);
  });
  std::ranges::stable_sort(near, {}, &std::pair<double, v1::System>::first);
  for (const auto& [distance_ly, system] : near) print(system);
}

}  // namespace

void RunScan(const ServerFlags& server, const ScanFlags& flags) {
  v1::ScanQuery query;
  query.set_id(flags.id);
  if (!flags.from.empty()) *query.mutable_from() = PositionFlag("--from", flags.from);
  if (!flags.to.empty()) *query.mutable_to() = PositionFlag("--to", flags.to);
  *query.mutable_filter() = *flags.filter.filter;
  const bool filtered = query.filter().ByteSizeLong() > 0;
  const bool tree = flags.format == "tree" || (flags.format.empty() && isatty(STDOUT_FILENO) != 0);

  double range_ly = 0;
  Events events;
  events.view_complete = [&](const v1::ViewComplete& ranges) {
    range_ly = std::ranges::max(ranges.range_ly());
  };
  Connection connection(server, events);
  const double days = flags.days.value_or(connection.client().days());
  std::string before = flags.format == "positions" ? "id,name,kind,days,x_au,y_au,z_au\n" : "";
  const auto print = [&](const v1::System& system) {
    WriteOutput(std::nullopt,
                std::exchange(before, tree ? "\n" : "") +
                    (flags.format == "positions"
                         ? PositionRows(system, days)
                         : SystemText(system, tree ? SystemFormat::kTree : SystemFormat::kJson)));
  };
  if (flags.range_ly && filtered) {
    SetPosition(flags.position.empty() ? PositionOf(connection.world().spawn())
                                       : PositionOf(PositionFlag("--at", flags.position)),
                *query.mutable_centre());
    query.set_radius_ly(*flags.range_ly);
  } else if (flags.range_ly) {
    ScanAround(connection, flags, print);
    if (range_ly < *flags.range_ly)
      connection.Note(fmt::format("The server cut the range to {:.4g} ly.", range_ly));
    return;
  }
  bool done = false;
  connection.client().Scan(query, [&](const v1::SystemList& list, const v1::Error* error) {
    ThrowIfFailed(error);
    for (const v1::System& system : list.systems()) print(system);
    done = !list.more();
  });
  while (!done) connection.Poll();
}

}  // namespace farfield::client
