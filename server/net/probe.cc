#include "net/probe.h"

#include <boost/asio/ip/tcp.hpp>

#include "core/error.h"

namespace farfield {

std::string Probe(const std::string& bind, uint16_t port, const std::string& path) {
  constexpr size_t kMaxAnswerBytes = 4096;
  const std::string host = bind == "0.0.0.0" ? "127.0.0.1" : bind == "::" ? "::1" : bind;
  boost::asio::ip::tcp::iostream stream;
  stream.expires_after(std::chrono::seconds(4));
  stream.connect(host, std::to_string(port));
  stream << "GET " << path << " HTTP/1.0\r\nHost: localhost\r\n\r\n" << std::flush;
  std::string answer(kMaxAnswerBytes, '\0');
  answer.resize(stream.read(answer.data(), kMaxAnswerBytes).gcount());
  const size_t gap = answer.find("\r\n\r\n");
  if (!answer.starts_with("HTTP/1.") || gap == std::string::npos) {
    throw Error(ErrorCode::kTimeout, "no HTTP answer from port {} of {}: {}", port, Quoted(host),
                stream.error().message());
  }
  std::string body = answer.substr(gap + 4);
  std::erase_if(body, [](unsigned char c) { return c < ' '; });
  if (answer.substr(9, 3) != "200")
    throw Error(ErrorCode::kBusy, "{} answers {}: {}", path, Quoted(answer.substr(9, 3)), body);
  return body;
}

}  // namespace farfield
