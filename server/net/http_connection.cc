#include "net/http_connection.h"

#include <poll.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <optional>

#include "core/text.h"
#include "http/http_error.h"
#include "net/network_threads.h"
#include "net/paced_socket.h"
#include "net/web_socket.h"
#include "stream/hub.h"
#include "stream/intake.h"

namespace farfield {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using boost::system::error_code;

// How long a last answer has to reach a client that is still sending.
constexpr std::chrono::seconds kLinger{2};
constexpr size_t kBlockBytes = size_t{64} << 10;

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
    seat_->OnPutOut([this] {
      error_code ignored;
      socket_.close(ignored);
    });
  }
  ~HttpConnection() { --port_.connections; }

  void Start() { ReadHeader(); }

 private:
  // Requests that came together need no read, so each step waits for a turn too.
  IoStep Then(void (HttpConnection::*next)(error_code)) {
    return [self = shared_from_this(), next](error_code error, size_t /*size*/) {
      self->port_.hub.runtime().Turn(self->seat_->account(), [self, next, error] {
        (*self.*next)(self->socket_.is_open() ? error : asio::error::operation_aborted);
      });
    };
  }

  // Whatever is under way when the time is up ends with operation_aborted. A read gets the
  // time once more if what the client has sent still awaits its turn.
  void Allow(std::chrono::milliseconds time, bool reading = false) {
    late_ = false;
    timer_.expires_after(time);
    timer_.async_wait([held = weak_from_this(), time, reading](error_code error) {
      const auto self = held.lock();
      if (error || !self || self->timer_.expiry() > std::chrono::steady_clock::now()) return;
      if (reading && self->socket_.available(error) > 0) return self->Allow(time);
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
    Allow(port_.limits.timeout, /*reading=*/true);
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
    Allow(port_.limits.timeout, /*reading=*/true);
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
    seat_->OnPutOut(nullptr);
    port_.threads.Hand(
        std::move(socket_), std::move(seat_),
        [request = parser_->release(), caller = std::move(caller), timeout = port_.limits.timeout](
            Shard& shard, Socket socket, std::unique_ptr<Seat> seat) {
          ServeWebSocket(shard, std::move(socket), std::move(seat), request, caller, timeout);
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
