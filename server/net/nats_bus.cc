#include "net/nats_bus.h"

#include <absl/strings/str_split.h>
#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include <atomic>
#include <boost/url/parse.hpp>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace farfield {
namespace {

using std::chrono::milliseconds;

// In each direction. What waits longer would be out of date anyway.
constexpr int kMostWaitingBytes = 8 << 20;
constexpr milliseconds kNatsPause{500};
constexpr int64_t kNatsPatienceMs = 1000;

template <typename Handle, void (*Destroy)(Handle*)>
using Owned = std::unique_ptr<Handle, decltype([](Handle* handle) { Destroy(handle); })>;

// The library's own reconnecting would keep old messages, so this makes a new connection instead.
class Nats final : public presence::Bus {
 public:
  Nats(const std::string& urls, HearRelayed hear) : hear_(std::move(hear)) {
    const std::vector<std::string> servers = absl::StrSplit(urls, ',');
    std::vector<const char*> pointers;
    for (const std::string& server : servers) {
      const auto url = boost::urls::parse_uri(server);
      // It may hold a password, so it is not quoted.
      if (!url || url->host().empty() || (url->scheme() != "nats" && url->scheme() != "tls"))
        throw Error(ErrorCode::kInvalidArgument, "--nats takes URLs such as nats://HOST:4222");
      pointers.push_back(server.c_str());
    }
    natsOptions* options = nullptr;
    if (const natsStatus status = natsOptions_Create(&options); status != NATS_OK)
      throw Error(ErrorCode::kInternal, "cannot start NATS: {}", natsStatus_GetText(status));
    options_.reset(options);
    natsOptions_SetServers(options, pointers.data(), static_cast<int>(pointers.size()));
    natsOptions_SetName(options, "farfield");
    natsOptions_SetSecure(options, urls.find("tls://") != std::string::npos);
    natsOptions_SetAllowReconnect(options, false);
    natsOptions_SetNoEcho(options, true);
    natsOptions_UseGlobalMessageDelivery(options, true);
    natsOptions_SetTimeout(options, kNatsPatienceMs);
    natsOptions_SetWriteDeadline(options, kNatsPatienceMs);
    natsOptions_SetPingInterval(options, kNatsPatienceMs);
    natsOptions_SetErrorHandler(
        options,
        [](natsConnection*, natsSubscription*, natsStatus status, void*) {
          spdlog::debug("NATS: {}", natsStatus_GetText(status));
        },
        nullptr);
    thread_ = std::jthread([this](const std::stop_token& stopped) { Run(stopped); });
  }

  // No message may be delivered after this.
  ~Nats() override {
    thread_ = {};
    options_.reset();
    nats_CloseAndWait(kNatsPatienceMs);
  }

  bool connected() const override { return connected_; }

  void Publish(std::string subject, std::string bytes) override {
    const std::lock_guard lock(mutex_);
    if (!connected_ || outgoing_bytes_ > kMostWaitingBytes) return;
    outgoing_bytes_ += bytes.size();
    outgoing_.emplace_back(std::move(subject), std::move(bytes));
    changed_.notify_one();
  }
  void Subscribe(std::string subject) override { Want(std::move(subject), true); }
  void Unsubscribe(std::string subject) override { Want(std::move(subject), false); }

 private:
  using Connection = Owned<natsConnection, natsConnection_Destroy>;
  using Subscription = Owned<natsSubscription, natsSubscription_Destroy>;

  void Want(std::string subject, bool wanted) {
    const std::lock_guard lock(mutex_);
    wishes_[std::move(subject)] = wanted;
    changed_.notify_one();
  }

  static void Deliver(natsConnection* /*connection*/, natsSubscription* /*subscription*/,
                      natsMsg* raw, void* closure) {
    const Owned<natsMsg, natsMsg_Destroy> message(raw);
    const Nats& bus = *static_cast<Nats*>(closure);
    const int bytes = natsMsg_GetDataLength(raw);
    if (*bus.unheard_bytes_ > kMostWaitingBytes) return;
    *bus.unheard_bytes_ += bytes;
    const std::shared_ptr<v1::Relayed> relayed(
        new v1::Relayed, [unheard = bus.unheard_bytes_, bytes](const v1::Relayed* heard) {
          *unheard -= bytes;
          delete heard;
        });
    if (relayed->ParseFromArray(natsMsg_GetData(raw), bytes)) bus.hear_(relayed);
  }

  void Run(const std::stop_token& stopped) {
    for (bool warned = false; !stopped.stop_requested();) {
      natsConnection* opened = nullptr;
      natsStatus status = natsConnection_Connect(&opened, options_.get());
      if (const Connection connection(opened); status == NATS_OK) {
        spdlog::info("connected to NATS");
        warned = false;
        connected_ = true;
        status = Serve(opened, stopped);
        connected_ = false;
        for (auto& [subject, subscription] : subscriptions_) subscription = nullptr;
      }
      if (!stopped.stop_requested() && !std::exchange(warned, true)) {
        spdlog::warn("cannot use NATS, so players on other nodes are out of sight: {}",
                     natsStatus_GetText(status));
      }
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, stopped, kNatsPause, [] { return false; });
      outgoing_.clear();
      outgoing_bytes_ = 0;
      lock.unlock();
      TakeWishes();
    }
  }

  // Returns whether there were any.
  bool TakeWishes() {
    std::unique_lock lock(mutex_);
    const std::map<std::string, bool> wishes = std::exchange(wishes_, {});
    lock.unlock();
    for (const auto& [subject, wanted] : wishes) {
      if (wanted) {
        subscriptions_.try_emplace(subject);
      } else {
        subscriptions_.erase(subject);
      }
    }
    return !wishes.empty();
  }

  natsStatus SubscribeToAll(natsConnection* connection) {
    for (auto& [subject, subscription] : subscriptions_) {
      if (subscription) continue;
      natsSubscription* made = nullptr;
      const natsStatus status =
          natsConnection_Subscribe(&made, connection, subject.c_str(), Deliver, this);
      if (status != NATS_OK) return status;
      subscription.reset(made);
    }
    return NATS_OK;
  }

  // Until the connection fails.
  natsStatus Serve(natsConnection* connection, const std::stop_token& stopped) {
    natsStatus status = SubscribeToAll(connection);
    while (status == NATS_OK && !stopped.stop_requested()) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, stopped, kNatsPause,
                        [&] { return !outgoing_.empty() || !wishes_.empty(); });
      const auto outgoing = std::exchange(outgoing_, {});
      outgoing_bytes_ = 0;
      lock.unlock();
      if (TakeWishes()) status = SubscribeToAll(connection);
      for (const auto& [subject, bytes] : outgoing) {
        if (status != NATS_OK) break;
        status = natsConnection_Publish(connection, subject.c_str(), bytes.data(),
                                        static_cast<int>(bytes.size()));
        if (status == NATS_MAX_PAYLOAD) status = NATS_OK;
      }
      if (natsConnection_IsClosed(connection)) status = NATS_CONNECTION_CLOSED;
    }
    return status;
  }

  const HearRelayed hear_;
  Owned<natsOptions, natsOptions_Destroy> options_;
  const std::shared_ptr<std::atomic<int>> unheard_bytes_ = std::make_shared<std::atomic<int>>();
  std::atomic<bool> connected_ = false;
  // Only for its thread. Each is null until it is made on this connection.
  std::map<std::string, Subscription> subscriptions_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<std::pair<std::string, std::string>> outgoing_;
  size_t outgoing_bytes_ = 0;
  std::map<std::string, bool> wishes_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<presence::Bus> NatsBus(const std::string& urls, HearRelayed hear) {
  return std::make_unique<Nats>(urls, std::move(hear));
}

}  // namespace farfield
