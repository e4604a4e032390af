#include "store/sql_reader.h"

#include "core/meter.h"

namespace farfield {
namespace {

constexpr size_t kFirstConnections = 4;
constexpr size_t kMostConnections = 16;
// Most reads are over sooner.
constexpr std::chrono::milliseconds kPatience{2};

}  // namespace

struct ReadPool::Loan {
  explicit Loan(ReadPool& lender) : pool(lender), connection(pool.Take()) {}
  ~Loan() {
    const std::lock_guard lock(pool.mutex_);
    pool.idle_.push_back(std::move(connection));
    pool.returned_.notify_one();
  }

  ReadPool& pool;
  std::unique_ptr<Sql> connection;
};

ReadPool::ReadPool(const std::function<std::unique_ptr<Sql>()>& connect) : connect_(connect) {
  for (; opened_ < kFirstConnections; ++opened_) idle_.push_back(connect());
}

std::unique_ptr<Sql> ReadPool::Take() {
  const auto has_idle = [&] { return !idle_.empty(); };
  std::unique_lock lock(mutex_);
  if (!returned_.wait_for(lock, kPatience, has_idle) && opened_ < kMostConnections) {
    ++opened_;
    lock.unlock();
    try {
      const Unmetered shared;
      return connect_();
    } catch (const Error&) {
      // Those that are open will do.
      lock.lock();
      --opened_;
    }
  }
  returned_.wait(lock, has_idle);
  std::unique_ptr<Sql> connection = std::move(idle_.back());
  idle_.pop_back();
  return connection;
}

void ReadPool::Lend(const std::function<void(Sql&)>& read) {
  const Loan loan(*this);
  try {
    read(*loan.connection);
  } catch (const Error&) {
    if (!loan.connection->Reconnect()) throw;
    read(*loan.connection);
  }
}

}  // namespace farfield
