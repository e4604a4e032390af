#pragma once

// The subcommands that farfield and farfield-client share, so that they take the same flags. One
// answers the question itself, and the other asks a server.

#include <memory>
#include <string>
#include <vector>

#include "flags/command.h"

namespace farfield {

namespace v1 {
class ClientMessage;
class Filter;
}  // namespace v1

struct Question {
  std::string name;
  std::string summary;
  // The flags of whole command lines.
  std::vector<std::string> examples;
  // They fill in the message.
  std::vector<Flag> flags;
  std::shared_ptr<v1::ClientMessage> message;
};

// Features, galaxies, nearest, sky, route and objects.
std::vector<Question> Questions();

struct FilterQuestion {
  // --kind, --where and the rest. They fill in the filter.
  std::vector<Flag> flags;
  std::shared_ptr<v1::Filter> filter;
};
FilterQuestion AskForFilter();

}  // namespace farfield
