#pragma once

// Many pilots on one thread. They speak the bare protocol and neither decode nor generate chunks,
// so that they leave the processor to the server that they measure.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "client_sample/cli/commands.h"
#include "client_sample/cli/crowd_presence.h"
#include "farfield/client.h"

namespace farfield::client {

// Times are in seconds, from when a message was due to be sent: a late sender hides nothing.
struct CrowdResult {
  // From connecting to the first complete view.
  std::vector<double> joins;
  // From each move that needed chunks to the complete view, its own or a later one's.
  std::vector<double> moves;
  std::vector<double> edits;
  uint64_t moves_sent = 0;
  uint64_t chunks = 0;
  // As they came on the wire: in all, and by the number of the ServerMessage's body.
  uint64_t bytes = 0;
  std::map<int, uint64_t> bytes_by_body;
  // The clients that the server left to generate for themselves.
  uint32_t generating = 0;
  // Moves and edits that still had no answer long after the end.
  uint64_t unanswered = 0;
  // How many connections ended, and how many requests were refused, for each reason.
  std::map<std::string, uint64_t> dropped;
  std::map<std::string, uint64_t> refused;
  PresenceResult presence;
};

// `greeted` tells of the world and the server's time.
CrowdResult FlyCrowd(const ServerFlags& server, const LoadFlags& flags, const Client& greeted);

}  // namespace farfield::client
