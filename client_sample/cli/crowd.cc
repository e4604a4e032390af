#include "client_sample/cli/crowd.h"

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <random>
#include <thread>

#include "client_sample/cli/connection.h"
#include "core/error.h"
#include "core/random.h"
#include "farfield/generate.h"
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
constexpr double kPresenceRangeLy = 500;
constexpr uint32_t kManyClients = 100;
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
  // The server's time at the start.
  const double start_ms;
  const double moves_per_second = flags.moves_per_second.value_or(flags.presence_hz > 0 ? 0 : 5);
  const std::string token = TokenOf(server);
  asio::io_context io{1};
  tcp::resolver::results_type endpoints;
  // Tells this run's edit ids from those of an earlier one.
  uint32_t run = std::random_device()();
  Clock::time_point start = Clock::now();
  Clock::time_point end = start + Seconds(flags.join_seconds + flags.seconds);
  std::vector<char> buffer = std::vector<char>(256 << 10);
  CrowdResult result;
  // They keep their memory from one use to the next.
  v1::ClientMessage publish;
  v1::Nearby nearby;

  int64_t MsAt(Clock::time_point time) const {
    return std::llround(start_ms + std::chrono::duration<double, std::milli>(time - start).count());
  }
};

class Pilot {
 public:
  Pilot(Crowd& crowd, uint32_t number)
      : crowd_(crowd),
        flags_(crowd.flags),
        number_(number),
        socket_(crowd.io),
        timer_(crowd.io),
        beat_(crowd.io) {
    Random random(Hash(flags_.seed, number));
    const auto dimensions = static_cast<int>(crowd.world.dimensions());
    Vec3 offset = InBall(random, dimensions);
    velocity_ = InBall(random, dimensions);
    const double length = std::hypot(velocity_[0], velocity_[1], velocity_[2]);
    for (double& ly : offset) ly *= flags_.spread_ly;
    for (double& ly : velocity_) ly *= flags_.speed_ly_per_second / length;
    origin_ = Moved(At(crowd.world.spawn()), offset);
    joined_ = due_ = next_edit_ = crowd.start + Seconds(flags_.join_seconds * random.Unit());
    if (flags_.presence_hz > 0) weaver_.emplace(random, dimensions, flags_.speed_ly_per_second);
    if (crowd.moves_per_second == 0) velocity_ = {};
    When(timer_, due_, &Pilot::Connect);
  }

  size_t unanswered() const { return moves_.size() + edits_.size(); }

 private:
  struct Move {
    uint64_t id;
    Clock::time_point due;
    bool needed_chunks = false;
  };

  void When(asio::steady_timer& timer, Clock::time_point time, void (Pilot::*step)()) {
    timer.expires_at(time);
    timer.async_wait([this, step](error_code error) {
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
      message.mutable_hello()->set_packed_stars(true);
      if (crowd_.server.generate) message.mutable_hello()->set_generator_library(ff_version());
      Queue(message);
      if (weaver_) {
        message.mutable_watch()->set_count(flags_.presence_neighbours);
        message.mutable_watch()->set_hz(flags_.presence_hz);
        message.mutable_watch()->set_range_ly(kPresenceRangeLy);
        Queue(message);
        // Its moves have no fixed place between its ticks.
        beat_due_ =
            joined_ + Seconds(UnitInterval(Hash(flags_.seed, number_, 1)) / flags_.presence_hz);
        When(beat_, beat_due_, &Pilot::Publish);
      }
      Listen();
      Fly();
    });
  }

  void Publish() {
    v1::Entity& avatar = crowd_.publish.publish().entities().empty()
                             ? *crowd_.publish.mutable_publish()->add_entities()
                             : *crowd_.publish.mutable_publish()->mutable_entities(0);
    // All may have one token, and so be one player.
    avatar.set_id(std::to_string(number_));
    const int64_t time_ms = crowd_.MsAt(beat_due_);
    const double seconds = static_cast<double>(time_ms - crowd_.MsAt(joined_)) / 1000;
    weaver_->Describe(PositionOf(origin_) + Scaled(velocity_, seconds), velocity_, time_ms, avatar);
    if (4 * owed_nearbys_ >= flags_.presence_hz) GiveCredit();
    Queue(crowd_.publish);
    if (crowd_.moves_per_second == 0) LeaveBeacons(avatar.place().position(), beat_due_);
    Flush();
    beat_due_ += Seconds(1.0 / flags_.presence_hz);
    if (beat_due_ < crowd_.end) return When(beat_, beat_due_, &Pilot::Publish);
    weaver_.reset();
    if (landed_ && unanswered() == 0) socket_.cancel();
  }

  void GiveCredit() {
    v1::ClientMessage message;
    message.mutable_credit()->set_bytes(std::exchange(owed_bytes_, 0));
    message.mutable_credit()->set_nearbys(std::exchange(owed_nearbys_, 0));
    Queue(message);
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
    LeaveBeacons(view.position(), due_);
    Flush();
    due_ = crowd_.moves_per_second == 0 ? crowd_.end : due_ + Seconds(1 / crowd_.moves_per_second);
    if (due_ < crowd_.end) return When(timer_, due_, &Pilot::Fly);
    landed_ = true;
  }

  void LeaveBeacons(const v1::Position& position, Clock::time_point due) {
    for (; number_ < flags_.editors && next_edit_ <= due; next_edit_ += std::chrono::seconds(1))
      LeaveBeacon(position, due);
  }

  void LeaveBeacon(const v1::Position& position, Clock::time_point due) {
    v1::ClientMessage message;
    message.mutable_edit()->set_edit_id(
        fmt::format("{:x}.{:x}.{:x}", crowd_.run, number_, last_id_));
    v1::Create& create = *message.mutable_edit()->add_edits()->mutable_create();
    create.set_kind("beacon");
    create.set_name("Beacon");
    *create.mutable_position() = position;
    edits_[Queue(message)] = due;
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
      if (ended_ || error == asio::error::operation_aborted) return;
      const size_t size = error ? 0 : socket_.read_some(asio::buffer(crowd_.buffer), error);
      if (error && error != asio::error::would_block) return Drop(error.message());
      crowd_.result.bytes += size;
      frames_.Append({crowd_.buffer.data(), size});
      while (const auto frame = frames_.Next(kMaxMessageBytes)) Hear(*frame);
      if (owed_bytes_ >= kCreditStepBytes) {
        GiveCredit();
        Flush();
      }
      if (!ended_ && !(landed_ && !weaver_ && unanswered() == 0)) Listen();
    });
  }

  void Hear(std::string_view frame) {
    using Message = v1::ServerMessage;
    owed_bytes_ += frame.size();
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(frame.data()),
                                                 static_cast<int>(frame.size()));
    auto body = static_cast<int>(input.ReadTag() >> 3);
    uint64_t request_id = 0;
    if (body == Message::kRequestIdFieldNumber && input.ReadVarint64(&request_id))
      body = static_cast<int>(input.ReadTag() >> 3);
    // With its length, as it came.
    const size_t bytes =
        frame.size() + google::protobuf::io::CodedOutputStream::VarintSize64(frame.size());
    crowd_.result.bytes_by_body[body] += bytes;
    if (body == Message::kChunkState) NoteChunk();
    if (uint32_t size = 0; body == Message::kNearby && weaver_) {
      if (!input.ReadVarint32(&size) || !crowd_.nearby.ParseFromCodedStream(&input))
        return Drop("a message could not be read");
      ++owed_nearbys_;
      crowd_.result.presence.bytes += bytes;
      return weaver_->Hear(crowd_.nearby, crowd_.MsAt(Clock::now()), crowd_.result.presence);
    }
    // What is sent unasked has no request id, and little of that matters here.
    if (request_id == 0 && body != Message::kError && body != Message::kGenerate) return;
    Message message;
    if (!message.ParseFromArray(frame.data(), static_cast<int>(frame.size())))
      return Drop("a message could not be read");
    if (message.welcome().generates()) ++crowd_.result.generating;
    if (message.has_generate()) return HearGenerate(message.generate());
    if (message.has_view_complete()) return Arrive(message.request_id());
    const auto edit = edits_.extract(message.request_id());
    if (message.has_edit_ack() && edit) crowd_.result.edits.push_back(SecondsSince(edit.mapped()));
    if (!message.has_error()) return;
    const std::string& code = v1::ErrorCode_Name(message.error().code());
    if (message.error().fatal()) return Drop(code);
    ++crowd_.result.refused[code];
    std::erase_if(moves_, [&](const Move& move) { return move.id == message.request_id(); });
  }

  void HearGenerate(const v1::Generate& generate) {
    owed_bytes_ += generate.credit_bytes();
    // The other steps drop a chunk, or leave its ChunkState to the server.
    for (int step = 0; step < generate.steps_size(); step += 4) {
      if (generate.steps(step) % 3 == 0) NoteChunk();
    }
    if (generate.has_completes()) Arrive(generate.completes());
  }

  void NoteChunk() {
    ++crowd_.result.chunks;
    for (Move& move : moves_) move.needed_chunks = true;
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
    beat_.cancel();
    error_code ignored;
    socket_.close(ignored);
  }

  Crowd& crowd_;
  const LoadFlags& flags_;
  uint32_t number_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  asio::steady_timer beat_;
  Clock::time_point beat_due_;
  // Until its last move.
  std::optional<Weaver> weaver_;
  uint32_t owed_nearbys_ = 0;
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

CrowdResult FlyCrowd(const ServerFlags& server, const LoadFlags& flags, const Client& greeted) {
  const std::optional<Address> address = Address::Parse(DestinationOf(server));
  if (!address || address->tls)
    throw Error(ErrorCode::kInvalidArgument, "load needs a node's own port, with no TLS");
  Crowd crowd{server, flags, greeted.welcome()->world(), greeted.now_ms()};
  crowd.endpoints = tcp::resolver(crowd.io).resolve(address->host, address->port);
  std::deque<Pilot> pilots;
  for (uint32_t number = 0; number < flags.clients; ++number) pilots.emplace_back(crowd, number);
  while (crowd.io.run_one_until(crowd.end + kLastWait) > 0) {
    if (flags.presence_hz == 0 && flags.clients < kManyClients) continue;
    // On one machine the server would pay for waking this for each small packet.
    crowd.io.poll();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  for (const Pilot& pilot : pilots) crowd.result.unanswered += pilot.unanswered();
  return std::move(crowd.result);
}

}  // namespace farfield::client
