#include "text/json.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <memory>

#include "core/error.h"

namespace farfield {
namespace {

namespace pb = google::protobuf;

pb::util::TypeResolver* Resolver() {
  static const std::unique_ptr<pb::util::TypeResolver> kResolver(
      pb::util::NewTypeResolverForDescriptorPool("", pb::DescriptorPool::generated_pool()));
  return kResolver.get();
}

std::string SerializeWithSortedMaps(const pb::Message& message) {
  std::string bytes;
  {
    pb::io::StringOutputStream stream(&bytes);
    pb::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&coded);
  }
  return bytes;
}

}  // namespace

// MessageToJsonString would print a map in the order of its hash table, which differs between runs.
std::string ToJson(const pb::Message& message) {
  pb::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string json;
  const auto status =
      pb::util::BinaryToJsonString(Resolver(), fmt::format("/{}", message.GetTypeName()),
                                   SerializeWithSortedMaps(message), &json, options);
  if (!status.ok()) throw Error(ErrorCode::kInternal, "cannot write JSON: {}", status.ToString());
  return json;
}

std::string JsonToProtobuf(const pb::Descriptor& type, std::string_view json) {
  std::string bytes;
  const auto status = pb::util::JsonToBinaryString(Resolver(), fmt::format("/{}", type.full_name()),
                                                   {json.data(), json.size()}, &bytes);
  if (status.ok()) return bytes;
  throw Error(ErrorCode::kMalformed, "the body is no {} in JSON: {}", type.name(),
              Quoted(std::string(status.message())));
}

std::string ToJsonWithLists(const pb::Message& message) {
  std::string json = ToJson(message);
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const auto* field = message.GetDescriptor()->field(i);
    if (field->is_repeated() && !field->is_map() &&
        message.GetReflection()->FieldSize(message, field) == 0) {
      json.insert(json.size() - 1,
                  fmt::format("{}\"{}\":[]", json == "{}" ? "" : ",", field->name()));
    }
  }
  return json;
}

}  // namespace farfield
