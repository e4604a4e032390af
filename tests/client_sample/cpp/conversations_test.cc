// Plays tests/client_sample/conversations, whose README gives the format.

#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "library/session.h"

namespace farfield::client {
namespace {

using Json = nlohmann::json;
using Variables = std::map<std::string, Json>;

constexpr const char* kFolder = FARFIELD_SOURCE_DIR "/tests/client_sample/conversations";
constexpr int kTickMs = 50;
constexpr int kTiles = TileGrid::kSide * TileGrid::kSide;

Json Read(const std::filesystem::path& file) { return Json::parse(std::ifstream(kFolder / file)); }

Json JsonOf(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string text;
  EXPECT_TRUE(google::protobuf::util::MessageToJsonString(message, &text, options).ok());
  return Json::parse(text);
}

template <typename Message>
Message MessageOf(const Json& json) {
  Message message;
  const auto status = google::protobuf::util::JsonStringToMessage(json.dump(), &message);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return message;
}

Json Without(Json object, std::initializer_list<const char*> keys) {
  for (const char* key : keys) object.erase(key);
  return object;
}

bool IsVariable(const Json& value) {
  return value.is_string() && value.get<std::string>().starts_with('$');
}

Json Filled(Json value, const Variables& variables) {
  if (IsVariable(value)) return variables.at(value);
  if (value.is_structured()) {
    for (Json& part : value) part = Filled(part, variables);
  }
  return value;
}

bool Matches(const Json& expected, const Json& actual, Variables& variables) {
  if (expected.is_null() || actual.is_null()) return expected == actual;
  if (IsVariable(expected)) {
    if (std::ranges::none_of(variables, [&](const auto& other) { return other.second == actual; }))
      variables.try_emplace(expected, actual);
    return variables.contains(expected) && variables.at(expected) == actual;
  }
  if (!expected.is_structured() || expected.type() != actual.type()) return expected == actual;
  if (expected.is_array()) {
    return std::equal(expected.begin(), expected.end(), actual.begin(), actual.end(),
                      [&](const Json& a, const Json& b) { return Matches(a, b, variables); });
  }
  for (const auto& [key, value] : expected.items()) {
    if (!Matches(value, actual.value(key, Json()), variables)) return false;
  }
  return true;
}

std::string KeyText(const v1::ChunkKey& key) {
  return fmt::format("{},{},{},{}", key.tier(), key.x(), key.y(), key.z());
}

Json ChunkJson(const Chunk& chunk) {
  int stars = 0;
  chunk.ForEach(At("0,0,0"), [&](const Sighting&) { ++stars; });
  Json objects = Json::array();
  for (const auto& [id, object] : chunk.edited()) objects.push_back(JsonOf(object));
  Json tiles = Json::array();
  if (chunk.tiles()) {
    for (const auto& [index, tile] : chunk.tiles()->edited()) tiles.push_back(JsonOf(tile));
  }
  return {{"key", KeyText(chunk.key())},
          {"revision", std::to_string(chunk.revision())},
          {"stars", stars},
          {"objects", objects},
          {"tiles", tiles}};
}

std::string NameOf(const Entity& entity) { return entity.player() + "/" + entity.id(); }

Json InSteps(const auto& facing) {
  Json steps = Json::array();
  for (const double angle : facing) steps.push_back(std::lround(angle * 2048 / kPi));
  return steps;
}

Json InThousandths(Vec3 vector) {
  for (double& number : vector) number = std::round(1000 * number) / 1000;
  return vector;
}

Json EntityJson(const v1::Entity& entity) {
  Json json = JsonOf(entity);
  json["facing"] = InSteps(entity.facing());
  return json;
}

Json BearingJson(const std::optional<Bearing>& bearing) {
  if (!bearing) return Json::object();
  return {{"offset", InThousandths(bearing->offset)},
          {"velocity", InThousandths(bearing->velocity)},
          {"facing", InSteps(bearing->facing)}};
}

Options OptionsOf(const Json& given) {
  EXPECT_EQ(Without(given, {"token", "renews", "credit_bytes", "max_pending"}), Json::object());
  Options options;
  options.token = given.value("token", "");
  options.credit_bytes = given.value("credit_bytes", options.credit_bytes);
  options.max_pending = given.value("max_pending", options.max_pending);
  return options;
}

// The game, the server and the clock of one Session.
class Runner {
 public:
  Runner(const Json& options, bool upkeep)
      : upkeep_(upkeep), session_(OptionsOf(options), Listeners(options.value("renews", false))) {}

  // Throws at the first step that goes otherwise.
  void Play(const Json& steps) {
    for (const Json& step : steps) {
      if (step.contains("play")) {
        Play(common_.at("parts").at(step["play"].get<std::string>()));
        continue;
      }
      Act(step);
      Settle();
      Json actual = std::exchange(seen_, Nothing());
      actual["state"] = StateJson();
      Json expected = Nothing();
      for (const auto& [key, value] : actual.items()) {
        if (step.contains(key)) expected[key] = step[key];
      }
      if (!Matches(expected, actual, variables_))
        throw std::runtime_error(step.dump() + " gave " + actual.dump());
    }
  }

 private:
  static Json Nothing() { return Json::parse(R"({"sent": [], "events": [], "results": []})"); }

  Events Listeners(bool renews) {
    const auto tell = [this](const char* name, const Json& detail = Json::object()) {
      seen_["events"].push_back({{name, detail}});
    };
    Events events = {
        .connected = [=](const v1::Welcome&) { tell("connected"); },
        .disconnected = [=](const v1::Error& why) { tell("disconnected", JsonOf(why)); },
        .chunk = [=](const Chunk& chunk) { tell("chunk", KeyText(chunk.key())); },
        .dropped = [=](const v1::ChunkKey& key) { tell("dropped", KeyText(key)); },
        .changes = [=](const v1::Changes&) { tell("changes"); },
        .surface = [=](const v1::Surface&) { tell("surface"); },
        .view_complete = [=](const v1::ViewComplete&) { tell("view_complete"); },
        .error = [=](const v1::Error& why) { tell("error", JsonOf(why)); },
        .renewed = [=](const v1::Access&) { tell("renewed"); },
        .entered = [=](const Entity& entity) { tell("entered", NameOf(entity)); },
        .state_changed = [=](const Entity& entity) { tell("state_changed", NameOf(entity)); },
        .left = [=](const Entity& entity) { tell("left", NameOf(entity)); },
        .signal = [=](const v1::Signal& signal) { tell("signal", JsonOf(signal)); },
        .missed_signals = [=] { tell("missed_signals"); },
        .revised = [=](const v1::WorldInfo&) { tell("revised"); }};
    if (renews) events.token_due = [=] { tell("token_due"); };
    return events;
  }

  void Act(const Json& step) {
    const Json action = Without(step, {"sent", "events", "results", "state", "as", "by_page"});
    const std::string name = action.size() == 1 ? action.begin().key() : "";
    if (name == "set_view") return session_.SetView(MessageOf<v1::View>(step[name]));
    if (name == "set_token") return session_.SetToken(step[name]);
    if (name == "publish") return session_.Publish(MessageOf<v1::Entity>(step[name]), now_);
    if (name == "withdraw")
      return session_.Withdraw(step[name].value("id", ""), step[name].value("player", ""));
    if (name == "watch") return session_.Watch(MessageOf<v1::Watch>(step[name]));
    if (name == "signal") return Signal(step[name]);
    if (name == "look") return Look(step[name]);
    if (name == "request") return Request(step[name], step.at("as"), step.value("by_page", false));
    if (name == "cancel") return session_.requests().Cancel(ids_.at(step[name]));
    if (name == "server") return Say(step[name]);
    if (name == "hang_up") return session_.Disconnect(MakeError(v1::ERROR_CODE_TIMEOUT, ""), now_);
    if (name == "wait_ms") return Wait(step[name]);
    throw std::runtime_error("not one known action: " + action.dump());
  }

  void Signal(const Json& signal) {
    if (!session_.Signal(MessageOf<v1::Signal>(signal)))
      seen_["results"].push_back({{"dropped", Json::object()}});
  }

  void Look(const Json& look) {
    const double time_ms = look.at("time_ms");
    const auto from = MessageOf<v1::Anchor>(look.value("from", Json::object()));
    for (const auto& [key, track] : session_.entities().tracks()) {
      seen_["results"].push_back(look.contains("from")
                                     ? BearingJson(track.From(from, At("0,0,0"), time_ms))
                                     : EntityJson(track.At(time_ms)));
    }
  }

  void Request(const Json& message, const std::string& name, bool by_page) {
    const auto on_reply = [this, name](const v1::ServerMessage& reply) {
      seen_["results"].emplace_back(JsonOf(reply))["to"] = name;
      return HasMore(reply);
    };
    ids_[name] = session_.Request(MessageOf<v1::ClientMessage>(message), on_reply,
                                  by_page ? Delivery::kByPage : Delivery::kWhole);
  }

  void Say(const Json& given) {
    Json message = Json::object();
    if (given.contains("welcome")) message["welcome"] = common_.at("welcome");
    message.merge_patch(Filled(given, variables_));
    const std::string bytes = MessageOf<v1::ServerMessage>(message).SerializeAsString();
    unpaid_bytes_ += bytes.size();
    std::string frame;
    AppendFrame(bytes, frame);
    session_.Receive(frame, now_);
  }

  void Wait(int ms) {
    for (; ms > 0; ms -= kTickMs) {
      now_ += std::chrono::milliseconds(kTickMs);
      Settle();
    }
  }

  // Twice, since what cannot be sent is reported at the next tick.
  void Settle() {
    for (int round = 0; round < 2; ++round) {
      session_.Tick(now_);
      FrameReader reader;
      reader.Append(session_.TakeOutput(now_));
      while (const auto frame = reader.Next(1 << 20)) Hear(std::string(*frame));
    }
  }

  void Hear(const std::string& bytes) {
    v1::ClientMessage message;
    EXPECT_TRUE(message.ParseFromString(bytes));
    if (message.has_hello()) unpaid_bytes_ = 0;
    if (message.has_credit())
      variables_["$unpaid"] = std::to_string(std::exchange(unpaid_bytes_, 0));
    if (upkeep_ || !(message.has_ping() || message.has_credit())) {
      seen_["sent"].push_back(JsonOf(message));
    } else if (message.has_ping()) {
      Say({{"pong", Json::object()}});
    }
  }

  Json StateJson() const {
    std::vector<Json> chunks;
    for (const auto& [key, chunk] : session_.chunks().held()) chunks.push_back(ChunkJson(chunk));
    std::ranges::sort(chunks, {}, [](const Json& chunk) { return chunk["key"].dump(); });
    Json entities = Json::array();
    for (const auto& [key, track] : session_.entities().tracks())
      entities.push_back(EntityJson(track.Newest()));
    constexpr std::array kStates = {"connecting", "connected", "closed"};
    return {{"state", kStates.at(static_cast<size_t>(session_.state()))},
            {"view_complete", session_.view_complete()},
            {"role", session_.welcome() ? Json(session_.welcome()->access().role()) : Json()},
            {"chunks", chunks},
            {"entities", entities},
            {"now_ms", std::llround(session_.NowMs(now_))}};
  }

  const Json common_ = Read("common.json");
  const bool upkeep_;
  Clock::time_point now_ = Clock::time_point() + std::chrono::hours(1);
  Json seen_ = Nothing();
  Variables variables_ = {{"$flat_tiles",
                           {{"height_steps", std::vector<int>(kTiles)},
                            {"ground_runs", {0, kTiles}},
                            {"cover_runs", {0, kTiles}}}}};
  std::map<std::string, RequestId> ids_;
  size_t unpaid_bytes_ = 0;
  Session session_;
};

// One test for each file, so that changing a conversation needs no build.
class ClientConversations : public testing::TestWithParam<std::string> {};

TEST_P(ClientConversations, GoAsWritten) {
  const Json conversations = Read(GetParam() + ".json");
  ASSERT_FALSE(conversations.empty());
  for (const Json& conversation : conversations) {
    SCOPED_TRACE(conversation.at("name").get<std::string>());
    EXPECT_EQ(Without(conversation, {"name", "steps", "options", "upkeep"}), Json::object());
    EXPECT_FALSE(conversation.at("steps").empty());
    Runner runner(conversation.value("options", Json::object()),
                  conversation.value("upkeep", false));
    EXPECT_NO_THROW(runner.Play(conversation.at("steps")));
  }
}

std::vector<std::string> Topics() {
  std::vector<std::string> topics;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(kFolder)) {
    if (file.extension() == ".json" && file.stem() != "common") topics.push_back(file.stem());
  }
  std::ranges::sort(topics);
  return topics;
}

INSTANTIATE_TEST_SUITE_P(, ClientConversations, testing::ValuesIn(Topics()),
                         [](const auto& topic) { return topic.param; });

}  // namespace
}  // namespace farfield::client
