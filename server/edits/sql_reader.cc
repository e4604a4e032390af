#include "edits/sql_reader.h"

namespace farfield {
namespace {

constexpr size_t kReadConnections = 4;

}  // namespace

struct ReadPool::Loan {
  explicit Loan(ReadPool& lender) : pool(lender) {
    std::unique_lock lock(pool.mutex_);
    pool.returned_.wait(lock, [&] { return !pool.idle_.empty(); });
    connection = std::move(pool.idle_.back());
    pool.idle_.pop_back();
  }
  ~Loan() {
    const std::lock_guard lock(pool.mutex_);
    pool.idle_.push_back(std::move(connection));
    pool.returned_.notify_one();
  }

  ReadPool& pool;
  std::unique_ptr<Sql> connection;
};

ReadPool::ReadPool(const std::function<std::unique_ptr<Sql>()>& connect) {
  while (idle_.size() < kReadConnections) idle_.push_back(connect());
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
