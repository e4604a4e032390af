#include "runtime/network_thread.h"

#include <pthread.h>

#include <boost/asio/post.hpp>

namespace farfield {
namespace {

constexpr std::chrono::milliseconds kGatherTime{2};

}  // namespace

void RunNetwork(boost::asio::io_context& io, const std::function<bool()>& crowded) {
  while (io.run_one() > 0) {
    if (!crowded()) continue;
    io.poll();
    std::this_thread::sleep_for(kGatherTime);
  }
}

void NetworkThread::Start(std::function<bool()> crowded) {
  thread_ = std::thread([this, crowded = std::move(crowded)] { RunNetwork(io_, crowded); });
  pthread_setname_np(thread_.native_handle(), "network");
}

void NetworkThread::Stop() {
  io_.stop();
  if (thread_.joinable()) thread_.join();
}

void NetworkThread::Post(Job job) { boost::asio::post(io_, std::move(job)); }

}  // namespace farfield
