// Protobuf's own printer takes far longer than making a system does, so this one writes the same
// values for the few kinds of field that a System has, and leaves the rest to it.

#include <fmt/compile.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <cmath>

#include "text/json.h"
#include "text/system_text.h"

namespace farfield {
namespace {

namespace pb = google::protobuf;
using pb::FieldDescriptor;

void AppendText(const std::string& text, std::string& json) {
  const auto plain = [](char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<' && c != '>';
  };
  if (std::ranges::all_of(text, plain)) {
    ((json += '"') += text) += '"';
    return;
  }
  pb::StringValue value;
  value.set_value(text);
  json += ToJson(value);
}

void AppendNumber(auto number, std::string& json) {
  std::array<char, 32> digits;
  json.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

void AppendMessage(const pb::Message& message, bool with_empty_lists, std::string& json);

// Returns false for a value that this printer does not know.
bool AppendValue(const pb::Message& message, const pb::Reflection& values,
                 const FieldDescriptor* field, std::string& json) {
  if (field->is_repeated()) {
    if (field->is_map() || field->cpp_type() != FieldDescriptor::CPPTYPE_MESSAGE) return false;
    json += '[';
    for (int i = 0; i < values.FieldSize(message, field); ++i) {
      if (i > 0) json += ',';
      AppendMessage(values.GetRepeatedMessage(message, field, i), false, json);
    }
    json += ']';
    return true;
  }
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE: {
      const double number = values.GetDouble(message, field);
      AppendNumber(number, json);
      return std::isfinite(number);
    }
    case FieldDescriptor::CPPTYPE_UINT32:
      AppendNumber(values.GetUInt32(message, field), json);
      return true;
    case FieldDescriptor::CPPTYPE_UINT64:
      AppendNumber(values.GetUInt64(message, field), json += '"');
      json += '"';
      return true;
    case FieldDescriptor::CPPTYPE_BOOL:
      json += values.GetBool(message, field) ? "true" : "false";
      return true;
    case FieldDescriptor::CPPTYPE_STRING: {
      std::string scratch;
      AppendText(values.GetStringReference(message, field, &scratch), json);
      return field->type() == FieldDescriptor::TYPE_STRING;
    }
    case FieldDescriptor::CPPTYPE_MESSAGE:
      AppendMessage(values.GetMessage(message, field), false, json);
      return true;
    default:
      return false;
  }
}

void AppendMessage(const pb::Message& message, bool with_empty_lists, std::string& json) {
  const pb::Reflection& values = *message.GetReflection();
  const pb::Descriptor& type = *message.GetDescriptor();
  const size_t start = json.size();
  json += '{';
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor* field = type.field(i);
    if (field->is_repeated() ? !with_empty_lists && values.FieldSize(message, field) == 0
                             : !values.HasField(message, field)) {
      continue;
    }
    ((json += json.size() > start + 1 ? ",\"" : "\"") += field->name()) += "\":";
    if (AppendValue(message, values, field, json)) continue;
    json.resize(start);
    json += with_empty_lists ? ToJsonWithLists(message) : ToJson(message);
    return;
  }
  json += '}';
}

}  // namespace

std::string SystemJson(const v1::System& system) {
  std::string json;
  AppendMessage(system, true, json);
  return json;
}

}  // namespace farfield
