#include "library/expander.h"

#include <utility>

#include "core/error.h"

namespace farfield::client {

std::optional<Arrival> NextArrival(FrameReader& frames) {
  constexpr size_t kMaxServerFrameBytes = 256 << 20;
  const std::optional<std::string_view> frame = frames.Next(kMaxServerFrameBytes);
  if (!frame) return std::nullopt;
  Arrival arrival{.credit_bytes = frame->size()};
  if (!arrival.message.ParseFromArray(frame->data(), static_cast<int>(frame->size())))
    throw Error(ErrorCode::kMalformed, "the server does not speak the Farfield protocol");
  return arrival;
}

Expander::Expander(std::function<Generators::Expand()> open) : open_(std::move(open)) {}

Expander::~Expander() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Expander::Add(Arrival arrival) {
  Waiting& added = waiting_.emplace_back(Waiting{std::move(arrival), {}});
  if (!added.arrival.message.has_generate()) return;
  const v1::Generate& generate = added.arrival.message.generate();
  added.arrival.credit_bytes += generate.credit_bytes();
  std::packaged_task<std::string()> task([this, order = generate.SerializeAsString()] {
    if (!expand_) expand_ = open_();
    return expand_(order);
  });
  added.messages = task.get_future();
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  wake_.notify_one();
}

std::optional<Arrival> Expander::Next() {
  if (waiting_.empty()) return std::nullopt;
  Waiting& first = waiting_.front();
  if (first.messages.valid()) {
    if (first.messages.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    try {
      made_.Append(first.messages.get());
    } catch (const std::exception& error) {
      throw Error(ErrorCode::kUnsupported,
                  "this client cannot generate the world, so it will be streamed: {}",
                  error.what());
    }
  }
  if (std::optional<Arrival> made = NextArrival(made_)) {
    given_bytes_ += std::exchange(made->credit_bytes, 0);
    return made;
  }
  Arrival arrival = std::move(first.arrival);
  waiting_.pop_front();
  if (!arrival.message.has_generate()) given_bytes_ += arrival.credit_bytes;
  return arrival;
}

void Expander::Work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [&] { return stopping_ || !tasks_.empty(); });
    if (stopping_) return;
    std::packaged_task<std::string()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    lock.lock();
  }
}

}  // namespace farfield::client
