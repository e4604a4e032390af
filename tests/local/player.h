#pragma once

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <random>
#include <string>

#include "farfield/local.h"

namespace farfield::client {

template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

// Polls the clients until it is so. Only a failing test ever runs out of patience.
inline void PollUntil(std::initializer_list<Client*> clients, const std::function<bool()>& done) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(3);
  while (!done()) {
    if (std::chrono::steady_clock::now() > give_up) throw std::runtime_error("it never happened");
    for (Client* client : clients) client->Poll(std::chrono::milliseconds(1));
  }
}

// Gives each test a folder for its save.
class SaveTest : public testing::Test {
 protected:
  ~SaveTest() override { std::filesystem::remove_all(folder_); }

  // A loaded machine must not pass for a world that does not answer.
  static Options As(const std::string& player, const std::shared_ptr<LocalWorld>& world) {
    return {.player = player, .timeout = std::chrono::minutes(3), .world = world};
  }
  static std::filesystem::path Config(const std::string& name) {
    return std::filesystem::path(FARFIELD_SOURCE_DIR) / "worlds" / (name + ".toml");
  }

  const std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                        ("farfield-" + std::to_string(std::random_device()()));
};

}  // namespace farfield::client
