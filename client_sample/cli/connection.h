#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "client_sample/cli/commands.h"
#include "farfield/client.h"
#include "text/terminal.h"

namespace farfield::client {

// A Client with the patience of a command: a server that is not there is an error at once, and one
// that goes away is waited for, though not for ever. Failures are thrown.
class Connection {
 public:
  // Returns once the server has greeted it. `events` may set all but connected, disconnected and
  // error.
  explicit Connection(const ServerFlags& server, Events events = {});

  Client& client() { return client_; }
  const v1::WorldInfo& world() const { return client_.welcome()->world(); }
  StatusArea& status() { return status_; }

  // Waits a few milliseconds at most.
  void Poll();
  // Sets the view and waits until it is complete.
  v1::View LoadView(const ViewFlags& flags);
  // Tells the user, on standard error.
  void Note(std::string_view line);

 private:
  Events WithOwnEvents(Events events);
  void OnDisconnected(const v1::Error& why);

  ServerFlags server_;
  const bool finds_token_;
  StatusArea status_;
  std::optional<std::chrono::steady_clock::time_point> lost_at_;
  std::chrono::steady_clock::time_point next_token_;
  Client client_;
};

// From the flag, the file or the user's own server; empty if there is none.
std::string TokenOf(const ServerFlags& server);
// Where to send that token.
std::string DestinationOf(const ServerFlags& server);

// For the start of a Handler.
void ThrowIfFailed(const v1::Error* error);

// As At, but an error names the flag.
v1::Position PositionFlag(std::string_view flag, std::string_view text);
// The same for X,Y.
v1::Tile TileFlag(std::string_view flag, const std::string& text);

}  // namespace farfield::client
