#pragma once

// The subcommands of farfield-client. Each prints data on standard output and progress on standard
// error, and throws if it fails. This header keeps protobuf away from the costly flag parser.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flags/questions.h"

namespace farfield::client {

struct ServerFlags {
  std::string address = "127.0.0.1:7400";
  std::string player;
  std::string token;
  // It is read every second, and a new token in it renews the connection.
  std::string token_file;
  // Otherwise, with neither of those, it looks for the one that its user's own server offers.
  bool no_token = false;
  // How long to try to win back a lost connection.
  double retry_seconds = 30;
  bool generate = false;
};

struct ViewFlags {
  // X,Y,Z; empty for the world's spawn.
  std::string position;
  double distance_ly = 64;
  double min_luminosity_solar = 0;
  double scan_ly = 0;
  std::vector<std::string> containers;
};

struct FlyFlags {
  ViewFlags view;
  std::string heading = "1,0,0";
  double speed_ly_per_second = 12;
  // 0 flies until Ctrl-C.
  double seconds = 15;
  bool seen = false;
};

struct WalkFlags {
  std::string planet;
  // X,Y; empty for the planet's landing place.
  std::string from;
  std::string heading = "1,0";
  uint32_t distance = 96;
  double speed_tiles_per_second = 12;
  // 0 walks until Ctrl-C.
  double seconds = 15;
  bool seen = false;
};

struct LoadFlags {
  uint32_t clients = 100;
  uint32_t editors = 0;
  double join_seconds = 5;
  double seconds = 60;
  double spread_ly = 500;
  double speed_ly_per_second = 20;
  // 5, or with presence none: each then keeps its first view.
  std::optional<double> moves_per_second;
  uint32_t presence_hz = 0;
  uint32_t presence_neighbours = 50;
  double distance_ly = 100;
  uint64_t seed = 1;
};

struct WhoFlags {
  std::string player;
  std::string system;
  std::string body;
  std::string surface;
  // X,Y,Z in that frame, or in space.
  std::string at;
  double range = 0;
  uint32_t count = 0;
  bool follow = false;
};

struct WatchFlags {
  ViewFlags view;
  std::string format = "text";
  std::optional<uint64_t> batches;
};

struct StarsFlags {
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> centre;
  std::optional<double> radius_ly;
  double min_luminosity_solar = 0;
  std::string format = "csv";
  bool with_objects = false;
};

struct FindFlags {
  std::optional<std::string> id;
  std::string name;
};

struct QuestionFlags {
  std::shared_ptr<v1::ClientMessage> message;
  bool json = false;
};

struct ScanFlags {
  std::string id;
  std::string from;
  std::string to;
  FilterQuestion filter = AskForFilter();
  // With a range, the systems come as part of a view from this position.
  std::optional<double> range_ly;
  std::string position;
  // Empty for a tree on a terminal, and JSON elsewhere.
  std::string format;
  std::optional<double> days;
};

struct FollowFlags {
  uint64_t after_sequence = 0;
  std::optional<int64_t> after_time_ms;
  std::string history_epoch;
  bool stored_only = false;
};

struct EditFlags {
  std::string visibility;
  std::string id;
  std::optional<std::string> name;
  std::optional<std::string> owner;
  std::optional<std::string> create_kind;
  std::optional<std::string> position;
  // The id of the body to go round.
  std::optional<std::string> orbit;
  double axis_au = 0;
  double eccentricity = 0;
  double inclination_degrees = 0;
  double anomaly_degrees = 0;
  // X,Y and W,H: the edit is to these tiles of the planet.
  std::optional<std::string> tile;
  // X,Y: put it on the ground there.
  std::optional<std::string> site;
  std::string planet;
  std::string facing;
  std::optional<bool> takes_room;
  std::optional<std::string> inside;
  std::optional<double> radius_ly;
  std::optional<std::string> guests;
  std::optional<std::string> size;
  std::optional<int32_t> elevation;
  int32_t raise = 0;
  bool reset_elevation = false;
  bool with_contents = false;
  std::string ground;
  std::string cover;
  std::optional<std::string> faction;
  bool destroy = false;
  bool reset = false;
  bool reset_ground = false;
  bool reset_cover = false;

  // Each is KEY=VALUE.
  std::vector<std::string> texts;
  std::vector<std::string> integers;
  std::vector<std::string> numbers;
  std::vector<std::string> flags;
  std::vector<std::string> data;
  std::vector<std::string> cleared_keys;
  // Each is KEY=DELTA.
  std::vector<std::string> additions;
  std::optional<int64_t> min;
  std::optional<int64_t> max;

  std::optional<std::string> spectral_type;
  std::optional<uint32_t> temperature_k;
  std::optional<double> luminosity_solar;
  std::optional<std::string> population;
  std::optional<uint32_t> star_count;

  std::optional<uint64_t> expected_revision;
  // ID=REVISION, ID=OWNER and ID.
  std::vector<std::string> required_revisions;
  std::vector<std::string> required_owners;
  std::vector<std::string> required_absent;
  // A whole EditBatch, in place of all the above.
  std::optional<std::string> batch_json;
  std::string edit_id;
  // Where its view is, for a token with a reach: X,Y,Z, or X,Y on `planet`.
  std::optional<std::string> from;
  std::optional<std::string> from_tile;
};

void RunWho(const ServerFlags& server, const WhoFlags& flags);
void RunFly(const ServerFlags& server, const FlyFlags& flags);
void RunWalk(const ServerFlags& server, const WalkFlags& flags);
void RunLoad(const ServerFlags& server, const LoadFlags& flags);
void RunWatch(const ServerFlags& server, const WatchFlags& flags);
void RunStars(const ServerFlags& server, const StarsFlags& flags);
void RunFind(const ServerFlags& server, const FindFlags& flags);
void RunQuestion(const ServerFlags& server, const QuestionFlags& flags);
void RunScan(const ServerFlags& server, const ScanFlags& flags);
void RunFollow(const ServerFlags& server, const FollowFlags& flags);
void RunEdit(const ServerFlags& server, const EditFlags& flags);

}  // namespace farfield::client
