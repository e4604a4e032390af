#include "http/openapi.h"

#include <fmt/format.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/wrappers.pb.h>

#include <map>

#include "farfield/v1/http.pb.h"
#include "http/parameters.h"
#include "text/json.h"

namespace farfield {

// A FileDescriptorSet with comments, which the build embeds.
std::string_view ProtocolDescriptors();

namespace {

namespace pb = google::protobuf;
using FieldType = pb::FieldDescriptor;
using Json = std::string;
using Members = std::vector<std::pair<std::string, Json>>;

constexpr const char* kSchemes =
    R"({"header":{"type":"http","scheme":"bearer","bearerFormat":"JWT"},)"
    R"("query":{"type":"apiKey","in":"query","name":"access_token"}})";

Json Text(std::string_view text) {
  pb::StringValue value;
  value.set_value(std::string(text));
  return ToJson(value);
}

Json List(const std::vector<Json>& items) { return fmt::format("[{}]", fmt::join(items, ",")); }

// Empty members are left out.
Json Object(const Members& members) {
  std::vector<std::string> items;
  for (const auto& [key, value] : members) {
    if (!value.empty()) items.push_back(Text(key) + ':' + value);
  }
  return fmt::format("{{{}}}", fmt::join(items, ","));
}

Members Typed(const char* type, std::string_view format = "") {
  return {{"type", Text(type)}, {"format", format.empty() ? "" : Text(format)}};
}

Json Content(const std::string& media_type, const Members& schema) {
  return Object({{media_type, Object({{"schema", Object(schema)}})}});
}

class Document {
 public:
  Document() {
    pb::FileDescriptorSet files;
    files.ParseFromString(std::string(ProtocolDescriptors()));
    for (const pb::FileDescriptorProto& file : files.file()) commented_.BuildFile(file);
  }

  Json Operation(const HttpRoute& route) {
    std::vector<Json> parameters;
    for (const HttpParameter& parameter : ParametersOf(route))
      parameters.push_back(Describe(parameter));
    const Json body =
        route.body
            ? Object({{"required", "true"}, {"content", Content(kJsonType, Reference(route.body))}})
            : "";
    return Object({{"operationId", Text(route.name)},
                   {"summary", Text(route.summary)},
                   {"security", route.open ? "[]" : ""},
                   {"parameters", List(parameters)},
                   {"requestBody", body},
                   {"responses", Responses(route)}});
  }

  Json Schemas() const { return Object({schemas_.begin(), schemas_.end()}); }

 private:
  template <typename Descriptor>
  static std::string Comment(const Descriptor* descriptor) {
    pb::SourceLocation source;
    if (!descriptor || !descriptor->GetSourceLocation(&source)) return "";
    std::erase(source.leading_comments, '\n');
    return source.leading_comments.erase(0, 1);
  }
  std::string CommentOn(const FieldType* field) const {
    return Comment(commented_.FindFieldByName(field->full_name()));
  }
  static Json Optional(const std::string& text) { return text.empty() ? "" : Text(text); }

  Json Describe(const HttpParameter& parameter) {
    const FieldType* field = parameter.field;
    const bool position = field->message_type() != nullptr;
    std::string about = CommentOn(field);
    if (position) about = "X,Y,Z in light years." + (about.empty() ? "" : ' ' + about);
    return Object({{"name", Text(field->name())},
                   {"in", Text(parameter.in_path ? "path" : "query")},
                   {"description", Optional(about)},
                   {"required", parameter.required ? "true" : ""},
                   {"schema", Object(position ? Typed("string", "position") : Schema(field))}});
  }

  Json Responses(const HttpRoute& route) {
    Members responses;
    if (!route.gives && route.media_type.empty()) {
      responses.emplace_back("101", Object({{"description", Text("The stream begins.")}}));
    } else {
      responses.emplace_back(
          "200", Object({{"description", Text("The answer.")},
                         {"content", route.gives ? Content(kJsonType, Reference(route.gives))
                                                 : Content(route.media_type, {})}}));
    }
    if (route.tagged && route.method == "GET") {
      responses.emplace_back(
          "304", Object({{"description", Text("The ETag in If-None-Match still holds.")}}));
    }
    responses.emplace_back(
        "default",
        Object({{"description", Text("A refusal, with its cause.")},
                {"content", Content(kJsonType, Reference(v1::ErrorAnswer::descriptor()))}}));
    return Object(responses);
  }

  Members Reference(MessageType type) {
    const std::string name{std::string_view(type->name())};
    if (schemas_.try_emplace(name).second) {
      Members properties;
      for (int i = 0; i < type->field_count(); ++i) {
        Members schema = Schema(type->field(i));
        // Nothing may stand beside a reference.
        if (schema.front().first != "$ref")
          schema.emplace_back("description", Optional(CommentOn(type->field(i))));
        properties.emplace_back(type->field(i)->name(), Object(schema));
      }
      schemas_[name] = Object(
          {{"type", Text("object")},
           {"description", Optional(Comment(commented_.FindMessageTypeByName(type->full_name())))},
           {"properties", Object(properties)}});
    }
    return {{"$ref", Text("#/components/schemas/" + name)}};
  }

  Members Schema(const FieldType* field) {
    if (field->is_map()) {
      return {{"type", Text("object")},
              {"additionalProperties", Object(Schema(field->message_type()->map_value()))}};
    }
    if (field->is_repeated()) return {{"type", Text("array")}, {"items", Object(Item(field))}};
    return Item(field);
  }

  Members Item(const FieldType* field) {
    switch (field->cpp_type()) {
      case FieldType::CPPTYPE_MESSAGE:
        return Reference(field->message_type());
      case FieldType::CPPTYPE_ENUM: {
        std::vector<Json> names;
        for (int i = 0; i < field->enum_type()->value_count(); ++i)
          names.push_back(Text(field->enum_type()->value(i)->name()));
        return {{"type", Text("string")}, {"enum", List(names)}};
      }
      case FieldType::CPPTYPE_STRING:
        return Typed("string", field->type() == FieldType::TYPE_BYTES ? "byte" : "");
      case FieldType::CPPTYPE_BOOL:
        return Typed("boolean");
      case FieldType::CPPTYPE_DOUBLE:
      case FieldType::CPPTYPE_FLOAT:
        return Typed("number", field->cpp_type_name());
      case FieldType::CPPTYPE_INT64:
      case FieldType::CPPTYPE_UINT64:
        return Typed("string", field->cpp_type_name());
      default:
        return Typed("integer", field->cpp_type_name());
    }
  }

  pb::DescriptorPool commented_;
  std::map<std::string, Json> schemas_;
};

}  // namespace

std::string OpenApi(const std::vector<HttpRoute>& routes) {
  Document document;
  std::map<std::string, Members> operations;
  for (const HttpRoute& route : routes) {
    operations[route.path].emplace_back(route.method == "GET" ? "get" : "post",
                                        document.Operation(route));
  }
  Members paths;
  for (const auto& [path, methods] : operations) paths.emplace_back(path, Object(methods));
  const Json info =
      Object({{"title", Text("Farfield")},
              {"version", Text(FARFIELD_VERSION)},
              {"description", Text("An endless game world. A field at its default is left out of "
                                   "an answer, and 64-bit numbers and coordinates are strings.")}});
  return Object(
      {{"openapi", Text("3.0.3")},
       {"info", info},
       {"paths", Object(paths)},
       {"security", R"([{"header":[]},{"query":[]},{}])"},
       {"components", Object({{"securitySchemes", kSchemes}, {"schemas", document.Schemas()}})}});
}

}  // namespace farfield
