#include "edits/sqlite_connection.h"

#include <sqlite3.h>

namespace farfield {
namespace {

// In WAL mode the only waits are for another process that is opening or closing the database.
constexpr int kBusyTimeoutMs = 10'000;

std::string Uri(const std::filesystem::path& file, std::string_view parameters) {
  std::string uri = "file://";
  for (const char c : std::filesystem::absolute(file).string()) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:X}", int{c}) : std::string(1, c);
  }
  return uri.append("?").append(parameters);
}

}  // namespace

void Rows::Parse(int column, google::protobuf::MessageLite& message) const {
  const SQLite::Column value = statement_.getColumn(column);
  const void* bytes = value.getBlob();
  if (!message.ParseFromArray(bytes, value.getBytes())) {
    throw SQLite::Exception("a stored record cannot be parsed", SQLITE_CORRUPT);
  }
}

void Rows::Bind(int64_t value) { statement_.bind(++bound_, value); }

void Rows::Bind(std::string_view text) { statement_.bind(++bound_, std::string(text)); }

void Rows::Bind(const google::protobuf::MessageLite& message) {
  const std::string bytes = message.SerializeAsString();
  statement_.bind(++bound_, bytes.data(), static_cast<int>(bytes.size()));
}

void Rows::Bind(const ChunkKey& key) {
  Bind(key.tier);
  for (const int64_t coordinate : key.cell.axes) Bind(coordinate);
}

SqliteConnection::SqliteConnection(const std::filesystem::path& file, std::string_view parameters)
    : file_(file),
      database_(Uri(file, parameters),
                SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                kBusyTimeoutMs) {}

Error StorageError(std::string_view verb, const std::filesystem::path& file,
                   const SQLite::Exception& error) {
  if (error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB) {
    return {ErrorCode::kStorage, "{} is damaged, or is not a Farfield world: {}",
            Quoted(file.string()), error.what()};
  }
  return {ErrorCode::kStorage, "cannot {} {}: {}", verb, Quoted(file.string()), error.what()};
}

}  // namespace farfield
