#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "client_sample/cli/connection.h"
#include "client_sample/cli/crowd.h"
#include "core/error.h"

namespace farfield::client {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array kShares = {std::pair("p50_ms", 0.5), std::pair("p99_ms", 0.99),
                                std::pair("max_ms", 1.0)};

void Check(const LoadFlags& flags) {
  const auto within = [](std::string_view flag, double value, double least, double most) {
    if (value < least || value > most)
      throw Error(ErrorCode::kInvalidArgument, "{} must be from {} to {}", flag, least, most);
  };
  within("--clients", flags.clients, 1, 50000);
  within("--editors", flags.editors, 0, flags.clients);
  within("--moves-per-second", flags.moves_per_second.value_or(1), 0.1, 1000);
  within("--presence-hz", flags.presence_hz, 0, 50);
  within("--presence-neighbours", flags.presence_neighbours, 1, 20000);
  within("--seconds", flags.seconds, 0, 3600);
  within("--join-seconds", flags.join_seconds, 0, 3600);
}

void AllowSockets(uint32_t count) {
  constexpr uint32_t kOwnFiles = 16;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  if (limit.rlim_max < count + kOwnFiles || setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw Error(ErrorCode::kTooLarge,
                "{} clients need more than the {} files that `ulimit -Hn` allows", count,
                limit.rlim_max);
  }
}

Json Spread(std::vector<double> seconds) {
  Json spread{{"count", seconds.size()}};
  if (seconds.empty()) return spread;
  std::ranges::sort(seconds);
  for (const auto& [name, share] : kShares) {
    const auto rank = static_cast<size_t>(std::ceil(share * static_cast<double>(seconds.size())));
    spread[name] = std::round(seconds[rank - 1] * 1e4) / 10;
  }
  return spread;
}

Json BytesByMessage(const std::map<int, uint64_t>& by_body) {
  Json report = Json::object();
  for (const auto& [body, bytes] : by_body) {
    const auto* field = v1::ServerMessage::descriptor()->FindFieldByNumber(body);
    report[field ? std::string(field->name()) : std::to_string(body)] = bytes;
  }
  return report;
}

Json PresenceReport(const PresenceResult& result) {
  const uint64_t moves = result.updates - result.entered;
  Json ages{{"count", moves}};
  for (const auto& [name, share] : kShares) {
    size_t ms = 0;
    for (uint64_t count = result.ages[0];
         static_cast<double>(count) < share * static_cast<double>(moves);)
      count += result.ages[++ms];
    if (moves > 0) ages[name] = ms;
  }
  return {{"updates", result.updates},
          {"bytes", result.bytes},
          {"entered", result.entered},
          {"ages", ages}};
}

}  // namespace

void RunLoad(const ServerFlags& server, const LoadFlags& flags) {
  Check(flags);
  AllowSockets(flags.clients);
  CrowdResult result = FlyCrowd(server, flags, Connection(server).client());
  Json report{{"clients", flags.clients},
              {"dropped", result.dropped},
              {"refused", result.refused},
              {"unanswered", result.unanswered},
              {"moves", result.moves_sent},
              {"chunks", result.chunks},
              {"bytes", result.bytes},
              {"bytes_by_message", BytesByMessage(result.bytes_by_body)},
              {"first_views", Spread(std::move(result.joins))},
              {"moves_needing_chunks", Spread(std::move(result.moves))},
              {"edits", Spread(std::move(result.edits))}};
  if (server.generate) report["generating"] = result.generating;
  if (flags.presence_hz > 0) report["presence"] = PresenceReport(result.presence);
  PrintLine(report.dump(2));
  if (!result.dropped.empty() || result.unanswered > 0)
    throw Error(ErrorCode::kBusy, "the server did not serve every client to the end");
}

}  // namespace farfield::client
