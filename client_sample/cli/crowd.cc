#include "client_sample/cli/crowd.h"

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <random>

#include "client_sample/cli/connection.h"
#include "core/error.h"
#include "core/random.h"
#include "farfield/position.h"
#include "library/transport.h"
#include "wire/convert.h"
#include "wire/framing.h"

namespace farfield::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr size_t kMaxMessageBytes = size_t{64} << 20;
constexpr uint64_t kCreditStepBytes = 1 << 20;
constexpr auto kLastWait = std::chrono::seconds(10);

Clock::duration Seconds(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}
double SecondsSince(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

Vec3 InBall(Random& random, int dimensions) {
  for (;;) {
    Vec3 point{};
    for (int axis = 0; axis < dimensions; ++axis) point[axis] = random.Between(-1, 1);
    if (const double length = std::hypot(point[0], point[1], point[2]); length > 0 && length < 1)
      return point;
  }
}

struct Crowd {
  const ServerFlags& server;
  const LoadFlags& flags;
  const v1::WorldInfo& world;
  const std::string token = TokenOf(server);
  asio::io_context io{1};
  tcp::resolver::results_type endpoints;
  // Tells this run's edit ids from those of an earlier one.
  uint32_t run = std::random_device()();
  Clock::time_point start = Clock::now();
  Clock::time_point end = start + Seconds(flags.join_seconds + flags.seconds);
  std::vector<char> buffer = std::vector<char>(256 << 10);
  CrowdResult result;
};

class Pilot {
 public:
  Pilot(Crowd& crowd, uint32_t number)
      : crowd_(crowd), flags_(crowd.flags), number_(number), socket_(crowd.io), timer_(crowd.io) {
    Random random(Hash(flags_.seed, number));
    const auto dimensions = static_cast<int>(crowd.world.dimensions());
    Vec3 offset = InBall(random, dimensions);
    velocity_ = InBall(random, dimensions);
    const double length = std::hypot(velocity_[0], velocity_[1], velocity_[2]);
    for (double& ly : offset) ly *= flags_.spread_ly;
    for (double& ly : velocity_) ly *= flags_.speed_ly_per_second / length;
    origin_ = Moved(At(crowd.world.spawn()), offset);
    joined_ = due_ = next_edit_ = crowd.start + Seconds(flags_.join_seconds * random.Unit());
    When(due_, &Pilot::Connect);
  }

  size_t unanswered() const { return moves_.size() + edits_.size(); }

 private:
  struct Move {
    uint64_t id;
    Clock::time_point due;
    bool needed_chunks = false;
  };

  void When(Clock::time_point time, void (Pilot::*step)()) {
    timer_.expires_at(time);
    timer_.async_wait([this, step](error_code error) {
      if (!error && !ended_) (this->*step)();
    });
  }

  void Connect() {
    asio::async_connect(socket_, crowd_.endpoints, [this](error_code error, const tcp::endpoint&) {
      if (error) return Drop(error.message());
      socket_.set_option(tcp::no_delay(true));
      socket_.non_blocking(true);
      v1::ClientMessage message;
      message.mutable_hello()->set_protocol_version(kProtocolVersion);
      message.mutable_hello()->set_player(fmt::format("load-{}", number_));
      message.mutable_hello()->set_token(crowd_.token);
      Queue(message);
      Listen();
      Fly();
    });
  }

  void Fly() {
    const double seconds = std::chrono::duration<double>(due_ - joined_).count();
    v1::ClientMessage message;
    v1::View& view = *message.mutable_view();
    *view.mutable_position() =
        Moved(origin_, {velocity_[0] * seconds, velocity_[1] * seconds, velocity_[2] * seconds});
    view.set_distance_ly(flags_.distance_ly);
    moves_.push_back({Queue(message), due_});
    ++crowd_.result.moves_sent;
    for (; number_ < flags_.editors && next_edit_ <= due_; next_edit_ += std::chrono::seconds(1))
      LeaveBeacon(view.position());
    Flush();
    due_ += Seconds(1 / flags_.moves_per_second);
    if (due_ < crowd_.end) return When(due_, &Pilot::Fly);
    landed_ = true;
  }

  void LeaveBeacon(const v1::Position& position) {
    v1::ClientMessage message;
    message.mutable_edit()->set_edit_id(
        fmt::format("{:x}.{:x}.{:x}", crowd_.run, number_, last_id_));
    v1::Create& create = *message.mutable_edit()->add_edits()->mutable_create();
    create.set_kind("beacon");
    create.set_name("Beacon");
    *create.mutable_position() = position;
    edits_[Queue(message)] = due_;
  }

  uint64_t Queue(v1::ClientMessage& message) {
    message.set_request_id(++last_id_);
    AppendFrame(message.SerializeAsString(), output_);
    return last_id_;
  }

  // What the socket will not take now goes with the next move.
  void Flush() {
    error_code error;
    if (!output_.empty()) output_.erase(0, socket_.write_some(asio::buffer(output_), error));
  }

  void Listen() {
    socket_.async_wait(tcp::socket::wait_read, [this](error_code error) {
      if (ended_) return;
      const size_t size = error ? 0 : socket_.read_some(asio::buffer(crowd_.buffer), error);
      if (error && error != asio::error::would_block) return Drop(error.message());
      crowd_.result.bytes += size;
      frames_.Append({crowd_.buffer.data(), size});
      while (const auto frame = frames_.Next(kMaxMessageBytes)) Hear(*frame);
      if (owed_bytes_ >= kCreditStepBytes) {
        v1::ClientMessage message;
        message.mutable_credit()->set_bytes(std::exchange(owed_bytes_, 0));
        Queue(message);
        Flush();
      }
      if (!ended_ && !(landed_ && unanswered() == 0)) Listen();
    });
  }

  void Hear(std::string_view frame) {
    owed_bytes_ += frame.size();
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(frame.data()),
                                                 static_cast<int>(frame.size()));
    const uint32_t first_field = input.ReadTag() >> 3;
    if (first_field == v1::ServerMessage::kChunkStateFieldNumber) {
      ++crowd_.result.chunks;
      for (Move& move : moves_) move.needed_chunks = true;
    }
    // What is sent unasked has no request id, and of that only an error matters here.
    if (first_field != v1::ServerMessage::kRequestIdFieldNumber &&
        first_field != v1::ServerMessage::kErrorFieldNumber) {
      return;
    }
    v1::ServerMessage message;
    if (!message.ParseFromArray(frame.data(), static_cast<int>(frame.size())))
      return Drop("a message could not be read");
    if (message.has_view_complete()) return Arrive(message.request_id());
    const auto edit = edits_.extract(message.request_id());
    if (message.has_edit_ack() && edit) crowd_.result.edits.push_back(SecondsSince(edit.mapped()));
    if (!message.has_error()) return;
    const std::string& code = v1::ErrorCode_Name(message.error().code());
    if (message.error().fatal()) return Drop(code);
    ++crowd_.result.refused[code];
    std::erase_if(moves_, [&](const Move& move) { return move.id == message.request_id(); });
  }

  void Arrive(uint64_t id) {
    // The moves that it made while it joined are part of that.
    const bool joining = !std::exchange(has_view_, true);
    if (joining) crowd_.result.joins.push_back(SecondsSince(joined_));
    for (; !moves_.empty() && moves_.front().id <= id; moves_.pop_front()) {
      if (moves_.front().needed_chunks && !joining)
        crowd_.result.moves.push_back(SecondsSince(moves_.front().due));
    }
  }

  void Drop(const std::string& why) {
    if (std::exchange(ended_, true)) return;
    ++crowd_.result.dropped[why];
    timer_.cancel();
    error_code ignored;
    socket_.close(ignored);
  }

  Crowd& crowd_;
  const LoadFlags& flags_;
  uint32_t number_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  v1::Position origin_;
  Vec3 velocity_;
  Clock::time_point joined_;
  Clock::time_point due_;
  Clock::time_point next_edit_;

  FrameReader frames_;
  std::string output_;
  uint64_t owed_bytes_ = 0;
  uint64_t last_id_ = 0;
  std::deque<Move> moves_;
  std::map<uint64_t, Clock::time_point> edits_;
  bool has_view_ = false;
  bool landed_ = false;
  bool ended_ = false;
};

}  // namespace

CrowdResult FlyCrowd(const ServerFlags& server, const LoadFlags& flags,
                     const v1::WorldInfo& world) {
  const std::optional<Address> address = Address::Parse(DestinationOf(server));
  if (!address || address->tls)
    throw Error(ErrorCode::kInvalidArgument, "load needs a node's own port, with no TLS");
  Crowd crowd{server, flags, world};
  crowd.endpoints = tcp::resolver(crowd.io).resolve(address->host, address->port);
  std::deque<Pilot> pilots;
  for (uint32_t number = 0; number < flags.clients; ++number) pilots.emplace_back(crowd, number);
  crowd.io.run_until(crowd.end + kLastWait);
  for (const Pilot& pilot : pilots) crowd.result.unanswered += pilot.unanswered();
  return std::move(crowd.result);
}

}  // namespace farfield::client
