#pragma once

// A game's connection to a Farfield server. docs/client.md has a quick start.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/chunk.h"
#include "farfield/globe.h"
#include "farfield/pipe.h"
#include "farfield/position.h"
#include "farfield/presence.h"
#include "farfield/system.h"
#include "farfield/v1/stream.pb.h"

namespace farfield::client {

// The generators, which this library does not link. LinkedGenerators in farfield/generators.h
// gives them.
struct Generators {
  // As ff_stream_expand. It throws if that fails.
  using Expand = std::function<std::string(std::string_view generate)>;

  uint32_t version = 0;
  // Once for each connection. It and what it returns are called on a thread of the client's own.
  std::function<Expand()> open;
};

struct Options {
  // HOST:PORT, with an IPv6 address in brackets. tls://HOST:PORT trusts the system's
  // certificates, or those in the file that SSL_CERT_FILE names.
  std::string server = "127.0.0.1:7400";
  // The author of this client's edits, unless it has a token, which names its own.
  std::string player;
  // A JWT from the game's backend. Without one, the client has the server's anonymous role.
  std::string token;
  // How far the server may send ahead of what Poll has read.
  uint64_t credit_bytes = 4 << 20;
  // Requests and edits that await their answers. One more is refused with BUSY.
  size_t max_pending = 1024;
  // How long the server may take to greet the client, or to answer a ping.
  std::chrono::milliseconds timeout{5000};
  // How often the latest of each published entity is sent.
  double publishes_per_second = 10;
  // With these the client generates for itself, if the server lets it, and is sent little but
  // edits. Its chunks and events are the same. If they would generate another world, it says so in
  // Events::disconnected with UNSUPPORTED, and connects again without them.
  std::optional<Generators> generators;
  // In place of `server` and `token`, a world in this process: see farfield/local.h.
  std::shared_ptr<LocalWorld> world;
};

// Any of these may be left empty. The chunks are up to date by the time each is called.
struct Events {
  // After each handshake.
  std::function<void(const v1::Welcome&)> connected;
  // A connection was lost or an attempt failed. The client tries again unless it is kClosed.
  std::function<void(const v1::Error&)> disconnected;
  // A chunk arrived, or an edit changed it.
  std::function<void(const Chunk&)> chunk;
  std::function<void(const v1::ChunkKey&)> dropped;
  // Edits to held chunks. Those missed while away or behind come merged, and with no author.
  std::function<void(const v1::Changes&)> changes;
  // The view has landed, or its surface has changed. It comes before that surface's chunks.
  std::function<void(const v1::Surface&)> surface;
  // Every chunk of the latest view is here.
  std::function<void(const v1::ViewComplete&)> view_complete;
  // The server refused a view, a Watch, a signal or a published pose, and what was before it
  // stands; or the view's surface is no more.
  std::function<void(const v1::Error&)> error;
  // The token is three quarters through its time, or the server has refused it: get another, and
  // call SetToken. If this is set, a refused token leaves the client waiting instead of closed.
  std::function<void()> token_due;
  // The server has taken a new token. If it refuses one, `error` says why and the last one stands.
  std::function<void(const v1::Access&)> renewed;
  // An entity has come into sight, has a new state, or is about to be forgotten.
  std::function<void(const Entity&)> entered;
  std::function<void(const Entity&)> state_changed;
  std::function<void(const Entity&)> left;
  std::function<void(const v1::Signal&)> signal;
  // Some were left out, since the client was behind or there were too many.
  std::function<void()> missed_signals;
  // The galaxy has gained realms, traits or sites. The view's chunks are dropped, and come anew.
  std::function<void(const v1::WorldInfo&)> revised;
};

enum class State {
  // Not yet connected, or between attempts. Chunks stay and requests wait.
  kConnecting,
  kConnected,
  // For good: the options are wrong, the server refused the handshake, or the player is banned.
  kClosed,
};

struct Totals {
  // On the wire, so without what the client generated.
  uint64_t bytes_received = 0;
  // Generated stars, in chunks and in answers.
  uint64_t stars_received = 0;
  uint64_t chunks_received = 0;
  uint64_t tiles_received = 0;
};

using RequestId = uint64_t;

// When a query's handler gets the pages of its answer. It never gets one twice.
enum class Delivery {
  // As they come. So a query that is cut short after its first page fails.
  kByPage,
  // Once the last has come. Until then they wait in memory, and a query that is cut short starts
  // again.
  kWhole,
};

// If `error` is not null, `answer` is empty and the request is over. A connection that is lost
// part of the way through an answer is ERROR_CODE_TIMEOUT.
template <typename Answer>
using Handler = std::function<void(const Answer& answer, const v1::Error* error)>;

// Returns whether more replies are due. An error is always the last.
using ReplyHandler = std::function<bool(const v1::ServerMessage& reply)>;

// Use it from one thread at a time. Events and handlers run only inside Poll, and may call anything
// but Poll and the destructor. Every refusal, the client's own included, goes to a handler. If one
// throws, the exception leaves through Poll and the client is fit only to be destroyed.
class Client {
 public:
  explicit Client(Options options, Events events = {});
  // Abandons what is pending. Waits for nothing but a name look-up or a step of generating that is
  // under way, and for its Options::world to close if nothing else holds that.
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // Call it every frame. It does a bounded amount of work and never blocks, unless a tool with
  // nothing else to do lets it wait up to `max_wait` for the network.
  void Poll(std::chrono::milliseconds max_wait = {});

  State state() const;
  // The world and its limits, from the latest handshake; null before the first.
  const v1::Welcome* welcome() const;
  const Totals& totals() const;
  // Whether it is connected, and generating for itself.
  bool generating() const;
  // Renews the connection, and is used for later ones. welcome()->access() follows it.
  void SetToken(std::string token);
  // The server's time in milliseconds since 1970, kept in step by pings, so the player's own clock
  // does not matter. And the world's time by that, for PositionAt. Both are 0 before a handshake.
  double now_ms() const;
  double days() const;

  // May be called every frame: only the latest view is sent, at most 20 times a second, and less
  // often after a refusal. Its distances and budget are cut down to the server's limits.
  void SetView(v1::View view);
  // Connected, and holding every chunk of the latest view; so false if that was refused.
  bool view_complete() const;
  // Null unless the chunk is held. Valid until the next Poll.
  const Chunk* FindChunk(const v1::ChunkKey& key) const;
  void ForEachChunk(const std::function<void(const Chunk&)>& visit) const;
  // The stars and created objects in the held chunks, with edits applied. Chunks are whole, so some
  // lie beyond the view's distance.
  void ForEach(const v1::Position& origin, const Visitor& visit) const;
  // The same for galaxies and features.
  void ForEachFeature(const v1::Position& origin, const FeatureVisitor& visit) const;
  // For a game's generated sites in space. Those in orbit are among their systems' objects.
  void ForEachSite(const v1::Position& origin, const FeatureVisitor& visit) const;
  // And for the systems within View.scan_ly.
  void ForEachSystem(const v1::Position& origin, const SystemVisitor& visit) const;

  // The one that View.surface landed on; null before that, and once a view without one is complete.
  const v1::Surface* surface() const;
  // Of that surface, with x wrapped. Nothing unless its chunk is held.
  std::optional<Tile> FindTile(int64_t x, int64_t y) const;
  // The created objects on the ground in its held chunks: each once, sorted by id. The pointers
  // from these four are valid until the next Poll.
  std::vector<const v1::Object*> OnGround() const;
  // The generated sites there, as they now are. Object.place says where.
  std::vector<const v1::Object*> GroundSites() const;
  // The created objects whose sites cover one tile.
  std::vector<const v1::Object*> OnTile(int64_t x, int64_t y) const;
  // What is directly inside one of View.containers.
  std::vector<const v1::Object*> Contents(std::string_view container) const;

  // May be called every frame: the latest of each entity is sent, and again after a reconnection.
  // One with no time_ms is taken to be so now.
  void Publish(v1::Entity entity);
  // Otherwise it leaves a few seconds after the connection ends. Only an admin names a player.
  void Withdraw(const std::string& id = "", const std::string& player = "");
  // It stands until the next, across reconnections. One with a place may be given every frame.
  void Watch(v1::Watch watch = {});
  // It is sent once. Returns false, and drops it, if there is no connection or too many wait.
  bool Signal(v1::Signal signal);
  // Those in sight, by player and id. They stay while the connection is being won back.
  void ForEachEntity(const std::function<void(const Entity&)>& visit) const;
  const Entity* FindEntity(const std::string& player, const std::string& id = "") const;
  RequestId Locate(v1::LocateQuery query, Handler<v1::EntityList> done);

  // Sends the batch, again and under the same edit_id if need be, until it is durable or refused.
  // An empty edit_id is filled in. Batches that name the same object are applied in the order
  // given. If the token has a reach, it goes after the latest view.
  RequestId Edit(v1::EditBatch batch, Handler<v1::EditAck> done = {});
  // For a caller that keeps the id, to try a batch again after STORAGE or its own restart. It
  // should then set the batch's `resent`.
  std::string NewEditId();

  // `on_page` is called until a page has `last` set.
  RequestId Stars(v1::StarsQuery query, Handler<v1::StarPage> on_page);
  // `done` is called again while a list has `more` set.
  RequestId Find(v1::Lookup lookup, Handler<v1::ObjectList> done);
  // The same, by Delivery::kWhole. A list's `notice` says if the filter names an unknown kind.
  RequestId Nearest(v1::NearestQuery query, Handler<v1::ObjectList> done);
  // As Find, for what edits have created or given an owner.
  RequestId Objects(v1::ListQuery query, Handler<v1::ObjectList> done);
  // As Find, for systems at any distance.
  RequestId Scan(v1::ScanQuery query, Handler<v1::SystemList> done);
  // And for a planet's settlements, with their buildings.
  RequestId Settlements(v1::SettlementsQuery query, Handler<v1::SettlementList> done);
  // As Find, for patches of a globe.
  RequestId Globe(v1::GlobeQuery query, Handler<v1::GlobePage> on_page);
  // Any planet's surface, without landing.
  RequestId Survey(v1::SurfaceQuery query, Handler<v1::Surface> done);
  // Each record once and in order, across reconnections; CONFLICT if the server comes back with
  // another history, or `after_time_ms` is not that edit's. It cancels an earlier Follow.
  RequestId Follow(v1::Follow follow, Handler<v1::LogPage> on_page);

  // Any edit, Follow or query; the calls above are built on it. It waits its turn within the
  // server's limits, and is sent again after BUSY, RATE_LIMITED or a reconnection if the handler
  // has had no reply yet.
  RequestId Request(v1::ClientMessage message, ReplyHandler on_reply,
                    Delivery delivery = Delivery::kByPage);
  // The handler is not called again, nor the request sent. An edit that was sent may still be
  // applied.
  void Cancel(RequestId id);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace farfield::client
