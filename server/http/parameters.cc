#include "http/parameters.h"

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>

#include <algorithm>
#include <boost/url/parse.hpp>
#include <charconv>
#include <cmath>

#include "core/text.h"
#include "wire/convert.h"

namespace farfield {
namespace {

namespace pb = google::protobuf;
using FieldType = pb::FieldDescriptor;

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

// Programs print 1e+17, and a query reads that "+" as a space.
std::string WithExponentSigns(std::string text) {
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] == ' ' && (text[i - 1] == 'e' || text[i - 1] == 'E')) text[i] = '+';
  }
  return text;
}

template <typename Number>
Number ReadNumber(const std::string& given) {
  const std::string text = WithExponentSigns(given);
  const char* end = text.data() + text.size();
  Number value{};
  const bool plus = text.starts_with('+') || text.starts_with(' ');
  const auto [stop, error] = std::from_chars(text.data() + (plus ? 1 : 0), end, value);
  if (error == std::errc() && stop == end && std::isfinite(value)) return value;
  if (std::is_floating_point_v<Number>)
    throw Error(ErrorCode::kInvalidArgument, "{} is not a finite number", Quoted(given));
  throw Error(ErrorCode::kInvalidArgument, "{} is not a whole number from {} to {}", Quoted(given),
              std::numeric_limits<Number>::min(), std::numeric_limits<Number>::max());
}

bool ReadFlag(const std::string& text) {
  const std::string word = Lowered(text);
  if (word.empty() || word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  throw Error(ErrorCode::kInvalidArgument, "{} is neither true nor false", Quoted(text));
}

void Set(pb::Message& message, const FieldType* field, const std::string& text) {
  const pb::Reflection& fields = *message.GetReflection();
  if (!IsUtf8(text)) throw Error(ErrorCode::kInvalidArgument, "{} is not UTF-8", Quoted(text));
  if (const pb::OneofDescriptor* choice = field->real_containing_oneof()) {
    if (const FieldType* other = fields.GetOneofFieldDescriptor(message, choice))
      throw Error(ErrorCode::kInvalidArgument, "give either this or {}", other->name());
  }
  if (field->is_repeated() && field->cpp_type() == FieldType::CPPTYPE_STRING) {
    for (std::string& item : Split(text, ',')) {
      item.erase(0, item.find_first_not_of(' '));
      if (!item.empty()) fields.AddString(&message, field, std::move(item));
    }
    return;
  }
  switch (field->is_repeated() ? FieldType::CppType{} : field->cpp_type()) {
    case FieldType::CPPTYPE_STRING:
      return fields.SetString(&message, field, text);
    case FieldType::CPPTYPE_BOOL:
      return fields.SetBool(&message, field, ReadFlag(text));
    case FieldType::CPPTYPE_DOUBLE:
      return fields.SetDouble(&message, field, ReadNumber<double>(text));
    case FieldType::CPPTYPE_INT32:
      return fields.SetInt32(&message, field, ReadNumber<int32_t>(text));
    case FieldType::CPPTYPE_INT64:
      return fields.SetInt64(&message, field, ReadNumber<int64_t>(text));
    case FieldType::CPPTYPE_UINT32:
      return fields.SetUInt32(&message, field, ReadNumber<uint32_t>(text));
    case FieldType::CPPTYPE_UINT64:
      return fields.SetUInt64(&message, field, ReadNumber<uint64_t>(text));
    case FieldType::CPPTYPE_MESSAGE:
      return SetPosition(ParsePosition(WithExponentSigns(text)),
                         dynamic_cast<v1::Position&>(*fields.MutableMessage(&message, field)));
    default:
      throw Error(ErrorCode::kUnsupported, "this cannot be given in an address");
  }
}

// The fields of a message within another, such as a Filter, count as the outer one's own.
bool IsGroup(const FieldType* field) {
  return field->message_type() && field->message_type() != v1::Position::descriptor();
}

// Null if `field` is not of `message`, nor of a group in it.
pb::Message* Holder(pb::Message& message, const FieldType* field) {
  const MessageType type = message.GetDescriptor();
  if (field->containing_type() == type) return &message;
  for (int i = 0; i < type->field_count(); ++i) {
    if (type->field(i)->message_type() == field->containing_type())
      return message.GetReflection()->MutableMessage(&message, type->field(i));
  }
  return nullptr;
}

[[noreturn]] void RefuseUnknown(const std::string& name, const std::vector<HttpParameter>& known) {
  std::vector<std::string> names;
  for (const HttpParameter& parameter : known) {
    if (!parameter.in_path) names.emplace_back(parameter.field->name());
  }
  if (names.empty()) names.emplace_back("none");
  throw Error(ErrorCode::kInvalidArgument, "there is no parameter {}; this takes {}", Quoted(name),
              fmt::join(names, ", "));
}

}  // namespace

HttpTarget ParseTarget(std::string_view text) {
  const auto url =
      text.starts_with('/') ? boost::urls::parse_origin_form(text) : boost::urls::parse_uri(text);
  if (!url) {
    throw Error(ErrorCode::kMalformed,
                "{} is not an address: percent-encode its values, and write % itself as %25",
                Quoted(text));
  }
  HttpTarget target;
  for (const auto segment : url->encoded_segments()) target.segments.push_back(segment.decode());
  if (target.segments.empty()) target.segments.emplace_back();
  boost::urls::encoding_opts form;
  form.space_as_plus = true;
  for (const auto& pair : url->encoded_params()) {
    if (!pair.key.empty() || pair.has_value)
      target.query.emplace_back(pair.key.decode(form), pair.value.decode(form));
  }
  return target;
}

std::optional<HttpPairs> MatchPath(const HttpRoute& route, const HttpTarget& target) {
  const std::vector<std::string> patterns = Split(route.path.substr(1), '/');
  if (patterns.size() != target.segments.size()) return std::nullopt;
  HttpPairs values;
  for (size_t i = 0; i < patterns.size(); ++i) {
    const std::string& segment = target.segments[i];
    const size_t brace = patterns[i].find('}');
    if (brace == std::string::npos) {
      if (segment != patterns[i]) return std::nullopt;
      continue;
    }
    const std::string ending = patterns[i].substr(brace + 1);
    if (!segment.ends_with(ending)) return std::nullopt;
    values.emplace_back(patterns[i].substr(1, brace - 1),
                        segment.substr(0, segment.size() - ending.size()));
  }
  return values;
}

std::vector<HttpParameter> ParametersOf(const HttpRoute& route) {
  std::vector<HttpParameter> parameters;
  const auto add = [&](const FieldType* field) {
    if (std::ranges::count(route.hidden, field->name()) > 0) return;
    const bool in_path = route.path.find(fmt::format("{{{}}}", field->name())) != std::string::npos;
    parameters.push_back(
        {field, in_path, in_path || std::ranges::count(route.required, field->name()) > 0});
  };
  for (const MessageType type : route.takes) {
    for (int i = 0; i < type->field_count(); ++i) {
      if (!IsGroup(type->field(i))) {
        add(type->field(i));
        continue;
      }
      const MessageType group = type->field(i)->message_type();
      for (int j = 0; j < group->field_count(); ++j) add(group->field(j));
    }
  }
  return parameters;
}

std::vector<std::unique_ptr<pb::Message>> ReadParameters(const HttpRoute& route,
                                                         const HttpPairs& in_path,
                                                         const HttpPairs& in_query) {
  std::vector<std::unique_ptr<pb::Message>> messages;
  for (const MessageType type : route.takes)
    messages.emplace_back(pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
  const std::vector<HttpParameter> known = ParametersOf(route);
  std::vector<bool> given(known.size());
  for (const HttpPairs* pairs : {&in_path, &in_query}) {
    for (const auto& pair : *pairs) {
      const auto found = std::ranges::find_if(known, [&](const HttpParameter& parameter) {
        return parameter.field->name() == pair.first && parameter.in_path == (pairs == &in_path);
      });
      if (found == known.end()) RefuseUnknown(pair.first, known);
      try {
        if (given[found - known.begin()] && !found->field->is_repeated())
          throw Error(ErrorCode::kInvalidArgument, "it is given twice");
        given[found - known.begin()] = true;
        for (const auto& message : messages) {
          if (pb::Message* holder = Holder(*message, found->field))
            Set(*holder, found->field, pair.second);
        }
      } catch (const Error& error) {
        throw Error(error.code(), "parameter {}: {}", Quoted(pair.first), error.what());
      }
    }
  }
  for (size_t i = 0; i < known.size(); ++i) {
    if (known[i].required && !given[i]) {
      throw Error(ErrorCode::kInvalidArgument, "parameter {} is missing",
                  Quoted(known[i].field->name()));
    }
  }
  return messages;
}

}  // namespace farfield
