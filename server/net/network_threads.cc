#include "net/network_threads.h"

#include <unistd.h>

namespace farfield {
namespace {

// With so many threads, the hub's keeps to what only it can do.
constexpr size_t kThreadsToSpareHub = 4;
constexpr int64_t kManySessions = 100;

}  // namespace

NetworkThreads::NetworkThreads(Hub& hub, asio::io_context& io, int count) : hub_(hub), io_(io) {
  for (int i = 1; i < count; ++i) hub.AddShard(others_.emplace_back(hub.runtime()));
}

void NetworkThreads::Run() {
  const auto crowded = [](Shard& shard) { return shard.totals().sessions.get() >= kManySessions; };
  for (size_t i = 0; i < others_.size(); ++i)
    others_[i].Start([crowded, &shard = hub_.shards()[i + 1]] { return crowded(shard); });
  RunNetwork(io_, [&] {
    return crowded(hub_.shards().front()) ||
           std::cmp_greater_equal(hub_.presence().totals().watchers, kManySessions);
  });
}

void NetworkThreads::Stop() {
  for (NetworkThread& thread : others_) thread.Stop();
}

void NetworkThreads::Hand(Socket socket, std::unique_ptr<Seat> seat, Serve serve) {
  std::deque<Shard>& shards = hub_.shards();
  const auto load = [&](size_t i) { return shards[i].totals().sessions.get() + arriving_[i]; };
  size_t index = shards.size() - 1;
  for (size_t i = index; i-- > (shards.size() < kThreadsToSpareHub ? 0 : 1);) {
    if (load(i) < load(index)) index = i;
  }
  if (index == 0) return serve(shards[0], std::move(socket), std::move(seat));

  NetworkThread& thread = others_[index - 1];
  const auto moved = std::make_shared<std::pair<Socket, std::unique_ptr<Seat>>>(Socket(thread.io()),
                                                                                std::move(seat));
  boost::system::error_code error;
  const asio::ip::tcp protocol = socket.local_endpoint(error).protocol();
  if (error) return;
  const int descriptor = socket.release();
  if (moved->first.assign(protocol, descriptor, error)) return static_cast<void>(close(descriptor));
  ++arriving_[index];
  thread.Post([this, index, moved, serve = std::move(serve)] {
    serve(hub_.shards()[index], std::move(moved->first), std::move(moved->second));
    --arriving_[index];
  });
}

}  // namespace farfield
