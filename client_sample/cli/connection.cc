#include "client_sample/cli/connection.h"

#include <iostream>
#include <utility>

#include "farfield/generators.h"
#include "flags/local_token.h"
#include "text/files.h"
#include "wire/convert.h"
#include "wire/surfaces.h"

namespace farfield::client {

namespace {

bool LooksForToken(const ServerFlags& server) {
  return !server.no_token && server.token.empty() && server.token_file.empty();
}

std::optional<LocalToken> FoundToken(const ServerFlags& server) {
  return LooksForToken(server) ? FindLocalToken(server.address) : std::nullopt;
}

}  // namespace

std::string DestinationOf(const ServerFlags& server) {
  const std::optional<LocalToken> found = FoundToken(server);
  return found ? found->address : server.address;
}

std::string TokenOf(const ServerFlags& server) {
  if (server.no_token) return "";
  if (const std::optional<LocalToken> found = FoundToken(server)) return found->token;
  constexpr size_t kMaxFileBytes = 4096;
  std::string token =
      server.token_file.empty() ? server.token : ReadFile(server.token_file, kMaxFileBytes);
  if (constexpr std::string_view kMark = "\uFEFF"; token.starts_with(kMark))
    token.erase(0, kMark.size());
  return std::string(Trimmed(token));
}

Connection::Connection(const ServerFlags& server, Events events)
    : server_(server),
      finds_token_(FoundToken(server).has_value()),
      client_({.server = DestinationOf(server),
               .player = server.player,
               .token = TokenOf(server),
               .generators = server.generate ? std::optional(LinkedGenerators()) : std::nullopt},
              WithOwnEvents(std::move(events))) {
  while (client_.state() != State::kConnected) Poll();
  if (server.generate && !client_.generating())
    Note(
        "The server does not let this client generate, so it streams: see serve "
        "--client-generation.");
}

Events Connection::WithOwnEvents(Events events) {
  events.connected = [this](const v1::Welcome&) {
    if (std::exchange(lost_at_, std::nullopt)) Note("Connected again.");
  };
  events.disconnected = [this](const v1::Error& why) { OnDisconnected(why); };
  events.renewed = [this](const v1::Access&) { Note("Renewed the token."); };
  // A server that has been started again offers another, which Poll finds.
  if (finds_token_) events.token_due = [] {};
  events.error = [](const v1::Error& error) { throw FromProto(error); };
  return events;
}

void Connection::OnDisconnected(const v1::Error& why) {
  if (client_.welcome() == nullptr || client_.state() == State::kClosed) {
    throw Error(FromProto(why).code(), "{} {}: {}",
                client_.welcome() ? "disconnected by" : "cannot connect to",
                Quoted(server_.address), why.message());
  }
  if (lost_at_) return;
  lost_at_ = std::chrono::steady_clock::now();
  Note(fmt::format("Lost the connection: {}. Trying again.", why.message()));
}

void Connection::Poll() {
  client_.Poll(std::chrono::milliseconds(20));
  if (const auto now = std::chrono::steady_clock::now();
      (!server_.token_file.empty() || finds_token_) && now >= next_token_) {
    next_token_ = now + std::chrono::seconds(1);
    // It is empty while it is being written.
    if (std::string token = TokenOf(server_); !token.empty()) client_.SetToken(std::move(token));
  }
  if (lost_at_ && std::chrono::steady_clock::now() - *lost_at_ >
                      std::chrono::duration<double>(server_.retry_seconds)) {
    throw Error(ErrorCode::kTimeout, "{} did not come back within {} s", Quoted(server_.address),
                server_.retry_seconds);
  }
}

v1::View Connection::LoadView(const ViewFlags& flags) {
  // The library would cut it down in silence.
  if (const double limit_ly = client_.welcome()->limits().view_ly(); flags.distance_ly > limit_ly) {
    throw Error(ErrorCode::kTooLarge, "--distance is past the server's limit of {} ly", limit_ly);
  }
  v1::View view;
  *view.mutable_position() = flags.position.empty() ? At(world().spawn()) : At(flags.position);
  view.set_distance_ly(flags.distance_ly);
  view.set_scan_ly(flags.scan_ly);
  view.mutable_containers()->Add(flags.containers.begin(), flags.containers.end());
  view.set_min_luminosity_solar(flags.min_luminosity_solar);
  client_.SetView(view);
  while (!client_.view_complete()) {
    Poll();
    if (status_.due()) {
      status_.Show(fmt::format("Loading the view: {} stars\n", client_.totals().stars_received));
    }
  }
  status_.Clear();
  return view;
}

void Connection::Note(std::string_view line) {
  status_.Clear();
  std::cerr << fmt::format("{}\n", line);
}

void ThrowIfFailed(const v1::Error* error) {
  if (error != nullptr) throw FromProto(*error);
}

v1::Position PositionFlag(std::string_view flag, std::string_view text) {
  try {
    return At(text);
  } catch (const Error& error) {
    throw Error(error.code(), "{}: {}", flag, error.what());
  }
}

v1::Tile TileFlag(std::string_view flag, const std::string& text) {
  try {
    return ParseTile(text);
  } catch (const Error& error) {
    throw Error(error.code(), "{}: {}", flag, error.what());
  }
}

}  // namespace farfield::client
