#include "net/log_format.h"

#include <spdlog/pattern_formatter.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

namespace farfield {
namespace {

class EscapedMessage : public spdlog::custom_flag_formatter {
 public:
  explicit EscapedMessage(LogFormat format) : format_(format) {}

  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    const std::string text(message.payload.begin(), message.payload.end());
    if (format_ == LogFormat::kJson) {
      using Json = nlohmann::json;
      return line.append(Json(text).dump(-1, ' ', true, Json::error_handler_t::replace));
    }
    // Users' text comes quoted. This is for what libraries and other programs put in their errors.
    for (const unsigned char c : text) {
      if (c < ' ' || c == 0x7f) {
        fmt::format_to(std::back_inserter(line), "\\x{:02x}", c);
      } else {
        line.push_back(static_cast<char>(c));
      }
    }
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<EscapedMessage>(format_);
  }

 private:
  LogFormat format_;
};

}  // namespace

void SetLogFormat(LogFormat format) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<EscapedMessage>('*', format)
      .set_pattern(format == LogFormat::kJson
                       ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
                       : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %*");
  spdlog::set_formatter(std::move(formatter));
}

}  // namespace farfield
