#include "store/postgres/postgres_listener.h"

#include <poll.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>

#include "store/postgres/postgres_connection.h"

namespace farfield {
namespace {

// Between attempts to connect, and between looks at whether to stop.
constexpr std::chrono::milliseconds kPause{200};

}  // namespace

PostgresListener::PostgresListener(std::string url, std::string node, std::function<void()> wake)
    : url_(std::move(url)),
      node_(std::move(node)),
      wake_(std::move(wake)),
      thread_([this] { Run(); }) {}

PostgresListener::~PostgresListener() {
  stopping_ = true;
  thread_.join();
}

void PostgresListener::Run() const {
  while (!stopping_) {
    try {
      Listen();
    } catch (const std::exception& error) {
      // The writer's connection reports an outage.
      spdlog::debug("cannot listen to other nodes: {}", error.what());
      std::this_thread::sleep_for(kPause);
    }
  }
}

void PostgresListener::Listen() const {
  PostgresConnection db(url_);
  db.Query("LISTEN farfield");
  wake_();
  while (!stopping_) {
    const std::vector<std::string> nodes = db.TakeNotifications();
    if (std::ranges::any_of(nodes, [&](const std::string& node) { return node != node_; })) wake_();
    pollfd readable{.fd = db.socket(), .events = POLLIN};
    poll(&readable, 1, static_cast<int>(kPause.count()));
  }
}

}  // namespace farfield
