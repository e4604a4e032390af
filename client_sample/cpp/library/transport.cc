#include "library/transport.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <charconv>
#include <utility>
#include <vector>

namespace farfield::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// The most that one Poll decodes: a millisecond or so of work, and 15 MB/s at 60 frames a second.
constexpr size_t kReadBytes = 256 << 10;

}  // namespace

std::optional<Address> Address::Parse(std::string_view text) {
  constexpr std::string_view kScheme = "tls://";
  const bool tls = text.starts_with(kScheme);
  if (tls) text.remove_prefix(kScheme.size());
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::string_view host = text.substr(0, colon);
  const std::string_view port = text.substr(colon + 1);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find_first_of(":/") != std::string_view::npos) {
    return std::nullopt;
  }
  uint16_t number = 0;
  const char* end = port.data() + port.size();
  if (host.empty() || std::from_chars(port.data(), end, number).ptr != end || number == 0) {
    return std::nullopt;
  }
  return Address{std::string(host), std::string(port), tls};
}

struct Transport::Context {
  asio::io_context io;
  // Makes a wait last even when there is no connection.
  asio::executor_work_guard<asio::io_context::executor_type> work{io.get_executor()};
  // Made for the first TLS connection, since it reads the system's certificates.
  std::optional<asio::ssl::context> tls;
};

// Handlers share it, so those of a closed connection cannot touch the next.
class Transport::Link : public std::enable_shared_from_this<Link> {
 public:
  explicit Link(asio::io_context& io) : resolver_(io), socket_(io) {}

  // Before Open. The server's certificate must be trusted, and be for this host.
  void UseTls(asio::ssl::context& context, const std::string& host) {
    tls_.emplace(socket_, context);
    tls_->set_verify_mode(asio::ssl::verify_peer);
    SSL_set1_host(tls_->native_handle(), host.c_str());
    SSL_set_tlsext_host_name(tls_->native_handle(), host.c_str());
  }

  // Asio looks the name up on a thread of its own.
  void Open(const Address& address) {
    resolver_.async_resolve(
        address.host, address.port, tcp::resolver::numeric_service,
        [self = shared_from_this()](error_code error, const tcp::resolver::results_type& found) {
          if (self->Succeeded(error)) self->Connect(found);
        });
  }

  void Close() {
    closed_ = true;
    resolver_.cancel();
    error_code ignored;
    socket_.close(ignored);
  }

  // A failed write is left for the read to report, after whatever the server said last.
  void Write(std::string bytes) {
    output_ = std::move(bytes);
    writable_ = false;
    auto done = [self = shared_from_this()](error_code error, size_t) { self->writable_ = !error; };
    if (tls_) return asio::async_write(*tls_, asio::buffer(output_), std::move(done));
    asio::async_write(socket_, asio::buffer(output_), std::move(done));
  }

  void StartRead() {
    if (!std::exchange(readable_, false)) return;
    auto done = [self = shared_from_this()](error_code error, size_t bytes) {
      self->readable_ = self->Succeeded(error);
      self->input_.append(self->buffer_.data(), bytes);
      // TLS gives one small record at a time.
      if (self->tls_ && self->input_.size() < kReadBytes) self->StartRead();
    };
    if (tls_) return tls_->async_read_some(asio::buffer(buffer_), std::move(done));
    socket_.async_read_some(asio::buffer(buffer_), std::move(done));
  }

  std::string_view TakeInput() {
    taken_.clear();
    std::swap(input_, taken_);
    return taken_;
  }
  bool writable() const { return writable_; }
  const std::string& failure() const { return failure_; }

 private:
  void Connect(const tcp::resolver::results_type& endpoints) {
    asio::async_connect(socket_, endpoints,
                        [self = shared_from_this()](error_code error, const tcp::endpoint&) {
                          if (!self->Succeeded(error)) return;
                          self->socket_.set_option(tcp::no_delay(true), error);
                          if (self->tls_) return self->Handshake();
                          self->readable_ = self->writable_ = true;
                        });
  }

  void Handshake() {
    tls_->async_handshake(
        asio::ssl::stream_base::client, [self = shared_from_this()](error_code error) {
          self->readable_ = self->writable_ = self->Succeeded(error);
          if (const auto verdict = SSL_get_verify_result(self->tls_->native_handle())) {
            self->failure_ = std::string("the server's certificate is not trusted: ") +
                             X509_verify_cert_error_string(verdict);
          }
        });
  }

  bool Succeeded(error_code error) {
    const bool ended = error == asio::error::eof || error == asio::ssl::error::stream_truncated;
    if (error) failure_ = ended ? "the server hung up" : error.message();
    return !error && !closed_;
  }

  tcp::resolver resolver_;
  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  std::vector<char> buffer_ = std::vector<char>(kReadBytes);
  std::string input_;
  std::string taken_;
  std::string output_;
  std::string failure_;
  bool readable_ = false;
  bool writable_ = false;
  bool closed_ = false;
};

Transport::Transport() : context_(std::make_unique<Context>()) {}
Transport::~Transport() = default;

void Transport::Open(const Address& address) {
  Close();
  link_ = std::make_shared<Link>(context_->io);
  if (address.tls) {
    if (!context_->tls)
      context_->tls.emplace(asio::ssl::context::tls_client).set_default_verify_paths();
    link_->UseTls(*context_->tls, address.host);
  }
  link_->Open(address);
}

void Transport::Close() {
  if (link_) link_->Close();
  link_.reset();
}

bool Transport::writable() const { return link_ && link_->writable(); }

void Transport::Write(std::string bytes) {
  if (!bytes.empty()) link_->Write(std::move(bytes));
}

std::string_view Transport::Run(std::chrono::milliseconds max_wait) {
  if (link_) link_->StartRead();
  if (max_wait.count() > 0) context_->io.run_one_for(max_wait);
  context_->io.poll();
  return link_ ? link_->TakeInput() : std::string_view();
}

std::string_view Transport::failure() const {
  return link_ ? link_->failure() : std::string_view();
}

}  // namespace farfield::client
