#include "net/metrics.h"

#include <prometheus/text_serializer.h>
#include <sys/resource.h>

#include "core/now.h"
#include "core/text.h"
#include "net/memory.h"

namespace farfield {
namespace {

using prometheus::MetricType;
using Labels = std::vector<prometheus::ClientMetric::Label>;

prometheus::Histogram::BucketBoundaries Buckets() {
  return {kWaitBuckets.begin(), kWaitBuckets.end()};
}

class Page {
 public:
  // A name that ends in "_total" is a counter's. Its values follow.
  Page& Family(const std::string& name, const char* help) {
    families_.push_back(
        {name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge});
    return *this;
  }
  Page& Value(auto value, Labels labels = {}) {
    prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
    metric.label = std::move(labels);
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
    return *this;
  }
  void Add(const char* name, const char* help, const prometheus::Histogram& histogram) {
    families_.push_back({name, help, MetricType::Histogram, {histogram.Collect()}});
  }
  std::string Text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void AddProcess(Page& page, double start_seconds) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto seconds = [](const timeval& time) { return time.tv_sec + 1e-6 * time.tv_usec; };
  page.Family("process_cpu_seconds_total", "CPU time of all threads.")
      .Value(seconds(usage.ru_utime) + seconds(usage.ru_stime));
  page.Family("process_resident_memory_bytes", "Memory in use.").Value(ResidentMemory());
  page.Family("process_start_time_seconds", "Since 1970.").Value(start_seconds);
}

void AddRefusals(Page& page, const char* via, const RefusalCounts& counts) {
  constexpr std::string_view kPrefix = "ERROR_CODE_";
  for (int code = 1; code <= v1::ErrorCode_MAX; ++code) {
    page.Value(counts.at(code),
               {{"via", via}, {"code", Lowered(v1::ErrorCode_Name(code).substr(kPrefix.size()))}});
  }
}

void AddAccounts(Page& page, const Accounts& accounts, uint64_t disk_bytes) {
  page.Family("farfield_accounts", "Accounts that hold or owe something, or lately did.")
      .Value(accounts.size());
  page.Family("farfield_held_bytes", "Memory that is charged to accounts.")
      .Value(accounts.held_bytes());
  page.Family("farfield_held_bytes_limit", "What --memory-mib gives.")
      .Value(accounts.memory_bytes());
  page.Family("farfield_charged_seconds_total", "Processor time that was charged to accounts.")
      .Value(accounts.spent_seconds());
  page.Family("farfield_charged_disk_bytes_total", "The most that edits have added to the store.")
      .Value(disk_bytes);
  page.Family("farfield_held_back_total", "Times that an account was refused, or made to wait.");
  for (size_t i = 0; i < kExpenseNames.size(); ++i) {
    page.Value(accounts.held_back(static_cast<Expense>(i)),
               {{"resource", std::string(kExpenseNames[i])}});
  }
}

void AddPresence(Page& page, presence::Presence& presence) {
  const presence::Totals& totals = presence.totals();
  page.Family("farfield_entities", "Published here, or on other nodes in cells watched here.")
      .Value(presence.entities().size());
  page.Family("farfield_watchers", "Connections that watch entities.").Value(totals.watchers);
  page.Family("farfield_presence_updates_total", "Of entities, sent to watchers.")
      .Value(totals.updates);
  page.Family("farfield_presence_bytes_total", "Sent to watchers.").Value(totals.bytes);
  page.Family("farfield_presence_skipped_total", "Ticks that watchers were too far behind for.")
      .Value(totals.skipped_ticks);
  const presence::Relay* relay = presence.relay();
  page.Family("farfield_nats_connected", "1 while NATS is connected.")
      .Value(relay && relay->connected());
  page.Family("farfield_other_nodes", "Those that were lately heard over NATS.")
      .Value(relay ? relay->Nodes().size() : 0);
}

void AddSeats(Page& page, const char* port, const Seats& seats) {
  page.Value(seats.standing(), {{"port", port}, {"holder", "standing"}})
      .Value(seats.taken(Standing::kStranger), {{"port", port}, {"holder", "no_token"}})
      .Value(seats.taken(Standing::kPlayer), {{"port", port}, {"holder", "player"}})
      .Value(seats.taken(Standing::kAdmin), {{"port", port}, {"holder", "admin"}});
}

}  // namespace

Metrics::Metrics()
    : commit_seconds(Buckets()), start_seconds(static_cast<double>(NowMs()) / 1000) {}

std::string Metrics::Text(Hub& hub, const Api& api, const HttpPort& http, const Seats& stream_seats,
                          const Seats& http_seats, bool ready) const {
  const auto sum = [&](Count<uint64_t> ShardTotals::*count) {
    uint64_t all = 0;
    for (Shard& shard : hub.shards()) all += (shard.totals().*count).get();
    return all;
  };
  prometheus::Histogram chunk_seconds(Buckets());
  RefusalCounts refusals{};
  size_t unsent_bytes = 0;
  for (Shard& shard : hub.shards()) {
    const ShardTotals& totals = shard.totals();
    std::vector<double> waits;
    waits.reserve(totals.chunk_waits.size());
    for (const auto& count : totals.chunk_waits) waits.push_back(static_cast<double>(count.get()));
    chunk_seconds.ObserveMultiple(waits, totals.chunk_wait_seconds.get());
    for (size_t code = 0; code < refusals.size(); ++code)
      refusals[code] += totals.refusals[code].get();
    unsent_bytes += totals.unsent_bytes;
  }
  Page page;
  page.Family("farfield_ready", "1 while /readyz answers 200.").Value(ready);
  page.Family("farfield_clients", "Open connections; a WebSocket is a stream.")
      .Value(hub.sessions(), {{"via", "stream"}})
      .Value(http.connections, {{"via", "http"}});
  page.Add("farfield_chunk_seconds", "From a view's need of a chunk until it is queued to be sent.",
           chunk_seconds);
  page.Family("farfield_chunks_sent_total", "Chunks sent whole.")
      .Value(sum(&ShardTotals::chunks_sent));
  page.Family("farfield_cache_hits_total", "Chunks taken from the cache again.")
      .Value(sum(&ShardTotals::cache_hits));
  page.Family("farfield_cache_misses_total", "Chunks generated.")
      .Value(sum(&ShardTotals::chunks_loaded));
  page.Family("farfield_cache_bytes", "Memory that the caches hold.")
      .Value(hub.cache().bytes(), {{"cache", "chunks"}})
      .Value(hub.planets().bytes(), {{"cache", "planets"}});
  page.Family("farfield_queue_length", "Work that waits or is under way.")
      .Value(sum(&ShardTotals::chunk_turns), {{"queue", "chunk_turns"}})
      .Value(hub.edits().size(), {{"queue", "commits"}})
      .Value(api.waiting(Lane::kQuery), {{"queue", "http_queries"}})
      .Value(api.waiting(Lane::kMap), {{"queue", "http_maps"}})
      .Value(api.waiting(Lane::kEdit), {{"queue", "http_edits"}});
  page.Family("farfield_unsent_bytes", "Queued for stream clients, past the first 8 KiB of each.")
      .Value(unsent_bytes);
  page.Add("farfield_commit_seconds", "To apply a group of batches and make it durable.",
           commit_seconds);
  page.Family("farfield_head_sequence", "The newest edit that this node knows.").Value(hub.head());
  page.Family("farfield_requests_total", "Messages and requests received.")
      .Value(sum(&ShardTotals::messages), {{"via", "stream"}})
      .Value(http.requests, {{"via", "http"}});
  page.Family("farfield_refusals_total", "Errors sent to clients.");
  AddRefusals(page, "stream", refusals);
  AddRefusals(page, "http", http.refusals);
  AddAccounts(page, hub.accounts(), hub.edits().disk_bytes());
  AddPresence(page, hub.presence());
  page.Family("farfield_seats", "Connections, by who has them; standing ones have not yet said.");
  AddSeats(page, "stream", stream_seats);
  AddSeats(page, "http", http_seats);
  page.Family("farfield_seats_limit", "Seats on each port.").Value(stream_seats.total());
  AddProcess(page, start_seconds);
  return page.Text();
}

}  // namespace farfield
