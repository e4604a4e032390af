#include "net/http_connection.h"

#include <poll.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <optional>

#include "core/text.h"
#include "http/http_error.h"
#include "net/stream_connection.h"
#include "stream/hub.h"
#include "stream/intake.h"

namespace farfield {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using boost::system::error_code;
// Beast's operations are compiled once for each type of handler, so they all take this one.
using Step = std::function<void(error_code, size_t)>;

// How long a last answer has to reach a client that is still sending.
constexpr std::chrono::seconds kLinger{2};
constexpr size_t kBlockBytes = size_t{64} << 10;

// A socket whose reads end in the turns of its seat's account. Beast reads on by itself through
// pings, empty frames and tiny chunks, and this charges for all of those.
class PacedSocket {
 public:
  using executor_type = Socket::executor_type;

  // The seat must last for as long as a read's handler does.
  PacedSocket(Socket socket, Runtime& runtime, const Seat& seat)
      : socket_(std::move(socket)), runtime_(runtime), seat_(seat) {}

  Socket& next_layer() { return socket_; }
  executor_type get_executor() { return socket_.get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    auto held = std::make_shared<Handler>(std::move(handler));
    socket_.async_read_some(
        buffers, Step([this, held = std::move(held)](error_code error, size_t size) {
          runtime_.Turn(seat_.account(), [held, error, size] { (*held)(error, size); });
        }));
  }
  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    socket_.async_write_some(buffers, std::move(handler));
  }
  template <typename Handler>
  friend void async_teardown(beast::role_type role, PacedSocket& paced, Handler handler) {
    websocket::async_teardown(role, paced.socket_, std::move(handler));
  }

 private:
  Socket socket_;
  Runtime& runtime_;
  const Seat& seat_;
};

class WebSocketTransport : public StreamTransport {
 public:
  explicit WebSocketTransport(PacedSocket socket) : stream_(std::move(socket)) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // Next has the limit, and says what it is
  }

  void Accept(const http::request<http::string_body>& request,
              std::function<void(error_code)> done) {
    stream_.async_accept(request, std::move(done));
  }

  Socket& socket() override { return stream_.next_layer().next_layer(); }

  // A message does not say how long it is, so one that is not small may be the longest there is.
  size_t Prepare(size_t max_bytes) override {
    if (std::exchange(taken_, false)) input_ = {};
    room_ = input_.size() > kSmallMessageBytes ? max_bytes + kBlockBytes : 0;
    return room_;
  }

  void Await(bool discard, std::function<void()> ready) override {
    if (discard) input_ = {};
    if (!discard) input_.reserve(room_);
    stream_.async_read_some(
        input_, input_.size() > kSmallMessageBytes ? kBlockBytes : kSmallMessageBytes,
        Step([this, ready = std::move(ready)](error_code error, size_t /*size*/) {
          failed_ = error.failed();
          whole_ = !error && stream_.is_message_done();
          ready();
        }));
  }

  Heard Read(bool /*discard*/) override { return failed_ ? Heard::kFailure : Heard::kMore; }

  std::optional<std::string_view> Next(size_t max_bytes) override {
    if (taken_ || (!whole_ && input_.size() == 0)) return std::nullopt;
    if (!stream_.got_binary())
      throw Error(ErrorCode::kMalformed, "send each ClientMessage as a binary frame, not as text");
    if (input_.size() > max_bytes)
      throw Error(ErrorCode::kTooLarge, "a frame is past the limit of {} bytes", max_bytes);
    if (!std::exchange(whole_, false)) return std::nullopt;
    taken_ = true;
    return std::string_view(static_cast<const char*>(input_.data().data()), input_.size());
  }

  void Queue(std::shared_ptr<const std::string> message) override {
    output_.push_back(std::move(message));
  }

  bool Write(const std::function<void(bool)>& done) override {
    stream_.async_write(asio::buffer(*output_.front()),
                        Step([this, done](error_code error, size_t /*size*/) {
                          output_.pop_front();
                          if (error || output_.empty()) return done(!error);
                          Write(done);
                        }));
    return false;
  }

  void EndWriting(std::shared_ptr<void> owner) override {
    stream_.async_close(websocket::close_code::policy_error,
                        [owner = std::move(owner)](error_code /*error*/) {});
  }

 private:
  // Without compression, which would cost each client hundreds of kilobytes.
  websocket::stream<PacedSocket, false> stream_;
  // At most one message, which may be whole, and may then have been taken by Next.
  beast::flat_buffer input_;
  size_t room_ = 0;
  bool failed_ = false;
  bool whole_ = false;
  bool taken_ = false;
  std::deque<std::shared_ptr<const std::string>> output_;
};

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(HttpPort& port, Socket socket, std::unique_ptr<Seat> seat, const IpAddress& peer)
      : port_(port),
        seat_(std::move(seat)),
        peer_(peer),
        paced_(std::move(socket), port.hub.runtime(), *seat_),
        socket_(paced_.next_layer()),
        timer_(socket_.get_executor()) {
    ++port_.connections;
    seat_->put_out = [this] {
      error_code ignored;
      socket_.close(ignored);
    };
  }
  ~HttpConnection() { --port_.connections; }

  void Start() { ReadHeader(); }

 private:
  // Requests that came together need no read, so each step waits for a turn too.
  Step Then(void (HttpConnection::*next)(error_code)) {
    return [self = shared_from_this(), next](error_code error, size_t /*size*/) {
      self->port_.hub.runtime().Turn(self->seat_->account(), [self, next, error] {
        (*self.*next)(self->socket_.is_open() ? error : asio::error::operation_aborted);
      });
    };
  }

  // Whatever is under way when the time is up ends with operation_aborted.
  void Allow(std::chrono::milliseconds time) {
    late_ = false;
    timer_.expires_after(time);
    timer_.async_wait([held = weak_from_this()](error_code error) {
      const auto self = held.lock();
      if (error || !self || self->timer_.expiry() > std::chrono::steady_clock::now()) return;
      // A step that is between two of its reads or writes is not cancelled, so come back for it.
      self->Allow(std::chrono::milliseconds(10));
      self->late_ = true;
      self->socket_.cancel(error);
    });
  }

  void ReadHeader() {
    input_.shrink_to_fit();
    parser_.emplace();
    parser_->header_limit(port_.limits.header_bytes);
    parser_->body_limit(port_.limits.body_bytes);
    head_only_ = false;
    Allow(port_.limits.timeout);
    http::async_read_header(paced_, input_, *parser_, Then(&HttpConnection::OnHeader));
  }

  void OnHeader(error_code error) {
    if (error) return RefuseBroken(error);
    const auto& request = parser_->get();
    head_only_ = request.method() == http::verb::head;
    if (std::cmp_greater(std::distance(request.begin(), request.end()),
                         port_.limits.header_fields)) {
      return Refuse(Error(ErrorCode::kTooLarge, "a request may have at most {} headers",
                          port_.limits.header_fields),
                    431);
    }
    if (request.count(http::field::transfer_encoding) > 0 && !parser_->chunked())
      return Refuse(Error(ErrorCode::kMalformed, "the only Transfer-Encoding here is chunked"));
    if (parser_->is_done()) return Hand("", 0);
    // A body in chunks grows by doubling.
    const size_t bytes = parser_->content_length().value_or(2 * port_.limits.body_bytes);
    if (bytes > kSmallMessageBytes) return Hand("", bytes);
    AskForBody([this](std::string body) { Hand(std::move(body), 0); });
  }

  void AskForBody(std::function<void(std::string)> then) {
    on_body_ = std::move(then);
    Allow(port_.limits.timeout);
    if (!beast::iequals(parser_->get()[http::field::expect], "100-continue")) return ReadBody({});
    response_ = {http::status::continue_, 11};
    http::async_write(socket_, response_, Then(&HttpConnection::ReadBody));
  }

  void ReadBody(error_code error) {
    if (error) return OnBody(error);
    http::async_read(paced_, input_, *parser_, Then(&HttpConnection::OnBody));
  }

  void OnBody(error_code error) {
    const auto then = std::exchange(on_body_, nullptr);
    if (error) return RefuseBroken(error);
    timer_.expires_at(std::chrono::steady_clock::time_point::max());
    then(std::move(parser_->get().body()));
  }

  void Hand(std::string body, size_t unread_bytes) {
    timer_.expires_at(std::chrono::steady_clock::time_point::max());
    const auto& message = parser_->get();
    HttpRequest request{.method = message.method_string(),
                        .target = message.target(),
                        .body = std::move(body),
                        .unread_bytes = unread_bytes,
                        .read_body = [this](auto then) { AskForBody(std::move(then)); },
                        .seat = seat_.get(),
                        .asks_for_websocket = websocket::is_upgrade(message),
                        .abandoned =
                            [socket = socket_.native_handle()] {
                              pollfd hung_up{socket, POLLRDHUP, 0};
                              return poll(&hung_up, 1, 0) > 0;
                            }};
    for (const auto& field : message)
      request.headers.emplace_back(Lowered(field.name_string()), field.value());
    request.address =
        AccountAddress(port_.proxies.ClientOf(peer_, request.Header("x-forwarded-for")));
    ++port_.requests;
    port_.service.Handle(std::move(request), [self = shared_from_this()](HttpResponse response) {
      if (response.status == HttpResponse::kSwitchToStream)
        return self->BecomeStream(std::move(response.caller));
      self->Send(std::move(response), self->parser_->is_done() && self->parser_->keep_alive());
    });
  }

  void RefuseBroken(error_code error) {
    const HttpLimits& limits = port_.limits;
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      Refuse(Error(ErrorCode::kTooLarge, "the address and headers may take at most {} bytes",
                   limits.header_bytes),
             431);
    } else if (error == http::error::body_limit) {
      Refuse(Error(ErrorCode::kTooLarge, "a body may take at most {} bytes: send smaller batches",
                   limits.body_bytes),
             413);
    } else if (!parser_->got_some()) {
      return;  // an idle connection just ends
    } else if (late_) {
      Refuse(Error(ErrorCode::kTimeout, "the request did not arrive within {} ms",
                   limits.timeout.count()));
    } else {
      Refuse(Error(ErrorCode::kMalformed, "that is not an HTTP/1 request: {}", error.message()));
    }
  }

  void Refuse(const Error& error, int status = 0) { Send(ErrorResponse(error, status), false); }

  void Send(HttpResponse answer, bool keep_alive) {
    answer_hold_ = std::move(answer.hold);
    if (answer.refusal != 0) ++port_.refusals.at(answer.refusal);
    response_ = {};
    response_.result(answer.status);
    response_.version(keep_alive ? parser_->get().version() : 11);
    response_.keep_alive(keep_alive);
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    if (!answer.content_type.empty()) {
      response_.set(http::field::content_type, answer.content_type);
      response_.content_length(answer.body.size());
    }
    // What was left unread of a body comes before the client looks for this.
    linger_ =
        parser_->is_header_done() && !parser_->is_done() && !late_ ? port_.limits.timeout : kLinger;
    parser_.reset();
    if (!head_only_) response_.body() = std::move(answer.body);
    Allow(port_.limits.timeout);
    http::async_write(socket_, response_, Then(&HttpConnection::OnSent));
  }

  void OnSent(error_code error) {
    std::string().swap(response_.body());
    answer_hold_ = nullptr;
    if (error) return;
    seat_->Stand(/*known=*/!port_.proxies.Trusts(peer_));
    if (response_.keep_alive()) return ReadHeader();
    socket_.shutdown(Socket::shutdown_send, error);
    Allow(linger_);
    Drain(error);
  }

  // Closing a socket with unread bytes would reset it, and lose the answer that is on its way.
  void Drain(error_code error) {
    thread_local std::array<char, kBlockBytes> discarded;
    if (!error && !late_)
      socket_.async_read_some(asio::buffer(discarded), Then(&HttpConnection::Drain));
  }

  void BecomeStream(Caller caller) {
    seat_->Readdress(caller.address);
    auto transport = std::make_shared<std::unique_ptr<WebSocketTransport>>(
        std::make_unique<WebSocketTransport>(std::move(paced_)));
    seat_->put_out = [socket = &(*transport)->socket()] {
      error_code ignored;
      socket->close(ignored);
    };
    // The client may have left earlier answers unread, so even this short write needs a limit.
    timer_.expires_after(port_.limits.timeout);
    timer_.async_wait([transport](error_code error) {
      if (!error && *transport) (*transport)->socket().close(error);
    });
    (*transport)
        ->Accept(parser_->get(), [self = shared_from_this(), transport,
                                  caller = std::move(caller)](error_code error) {
          self->seat_->put_out = nullptr;
          if (error) return;
          ServeStream(self->port_.hub, std::move(*transport), std::move(self->seat_), caller);
        });
  }

  HttpPort& port_;
  std::unique_ptr<Seat> seat_;
  const IpAddress peer_;
  PacedSocket paced_;
  Socket& socket_;
  asio::steady_timer timer_;
  std::chrono::milliseconds linger_ = kLinger;
  std::function<void(std::string)> on_body_;
  std::shared_ptr<Hold> answer_hold_;
  // Bounded, as the parser sets no limit of its own on a chunk's header.
  beast::flat_buffer input_{port_.limits.header_bytes + 1024};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  bool head_only_ = false;
  bool late_ = false;
};

}  // namespace

void ServeHttp(HttpPort& port, Socket socket, std::unique_ptr<Seat> seat, const IpAddress& peer) {
  std::make_shared<HttpConnection>(port, std::move(socket), std::move(seat), peer)->Start();
}

}  // namespace farfield
