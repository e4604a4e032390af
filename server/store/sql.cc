#include "store/sql.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "core/meter.h"

namespace farfield {

std::string StableBytes(const google::protobuf::MessageLite& message) {
  std::string bytes(message.ByteSizeLong(), '\0');
  {
    google::protobuf::io::ArrayOutputStream stream(bytes.data(), static_cast<int>(bytes.size()));
    google::protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    message.SerializeWithCachedSizes(&coded);
  }
  return bytes;
}

void Rows::Parse(int column, google::protobuf::MessageLite& message) const {
  Meter::Check();
  const std::string_view bytes = Bytes(column);
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    throw db_.Damaged("a stored record cannot be parsed");
}

Error Sql::Damaged(std::string_view how) const {
  return {ErrorCode::kStorage, "{} is damaged, or is not a Farfield world: {}", name(), how};
}

void Sql::Add(const SqlValue& value) { packed_.push_back(value); }

void Sql::Add(int64_t value) { packed_.push_back({.integer = value}); }

void Sql::Add(std::string_view text) {
  packed_.push_back({.type = SqlType::kText, .bytes = std::string(text)});
}

void Sql::Add(const google::protobuf::MessageLite& message) {
  packed_.push_back(Blob(StableBytes(message)));
}

void Sql::Add(const ChunkKey& key) {
  Add(key.tier);
  for (const int64_t coordinate : key.cell.axes) Add(coordinate);
}

}  // namespace farfield
