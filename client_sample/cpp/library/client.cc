#include "farfield/client.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/error.h"
#include "library/session.h"
#include "library/transport.h"
#include "wire/sites.h"
#include "wire/surfaces.h"

namespace farfield::client {
namespace {

// The session's timers are looked at this often during a wait.
constexpr std::chrono::milliseconds kMaxWait{25};
// And what is being generated.
constexpr std::chrono::milliseconds kGeneratingWait{1};

// Calls `handler` with the reply's answer or its error.
template <typename Answer>
void Deliver(const Handler<Answer>& handler, const Answer& answer, const v1::ServerMessage& reply) {
  if (handler) handler(answer, reply.has_error() ? &reply.error() : nullptr);
}

ReplyHandler ToLists(Handler<v1::ObjectList> done) {
  return [done = std::move(done)](const v1::ServerMessage& reply) {
    Deliver(done, reply.objects(), reply);
    return reply.objects().more();
  };
}

}  // namespace

struct Client::Parts {
  Parts(Options options, Events events)
      : server(options.server),
        world(options.world),
        session(std::move(options), std::move(events)) {}

  Pipe& pipe() { return local ? *local : transport; }

  // Makes the pipe do what the session wants.
  void Flush() {
    if (connection != session.connection()) {
      connection = session.connection();
      transport.Close();
      local.reset();
      if (connection != 0) Open();
    }
    if (pipe().writable()) pipe().Write(session.TakeOutput(Clock::now()));
  }

  void Open() {
    if (world) {
      local = world->Connect();
    } else if (const std::optional<Address> address = Address::Parse(server)) {
      transport.Open(*address);
    } else {
      session.Disconnect(MakeError(v1::ERROR_CODE_INVALID_ARGUMENT,
                                   Quoted(server) + " is not HOST:PORT, such as 127.0.0.1:7400"),
                         Clock::now(), /*retry=*/false);
    }
  }

  std::string server;
  std::shared_ptr<LocalWorld> world;
  Session session;
  Transport transport;
  std::unique_ptr<Pipe> local;
  uint64_t connection = 0;
};

Client::Client(Options options, Events events)
    : parts_(std::make_unique<Parts>(std::move(options), std::move(events))) {}

Client::~Client() = default;

// Timers are checked after the read, so that a game's own pause is not taken for the server's.
void Client::Poll(std::chrono::milliseconds max_wait) {
  Session& session = parts_->session;
  parts_->Flush();
  const std::string_view bytes =
      parts_->pipe().Run(std::min(max_wait, session.has_backlog() ? kGeneratingWait : kMaxWait));
  const Clock::time_point now = Clock::now();
  session.Receive(bytes, now);
  // The server's last words may be in the backlog.
  if (const std::string_view failure = parts_->pipe().failure();
      !failure.empty() && !session.has_backlog()) {
    session.Disconnect(MakeError(v1::ERROR_CODE_TIMEOUT, std::string(failure)), now);
  }
  session.Tick(now);
  parts_->Flush();
}

State Client::state() const { return parts_->session.state(); }
const v1::Welcome* Client::welcome() const { return parts_->session.welcome(); }
const Totals& Client::totals() const { return parts_->session.totals(); }
bool Client::generating() const { return parts_->session.generating(); }
void Client::SetToken(std::string token) { parts_->session.SetToken(std::move(token)); }
double Client::days() const { return parts_->session.Days(Clock::now()); }
void Client::SetView(v1::View view) { parts_->session.SetView(std::move(view)); }
bool Client::view_complete() const { return parts_->session.view_complete(); }

const Chunk* Client::FindChunk(const v1::ChunkKey& key) const {
  const auto& held = parts_->session.chunks().held();
  const auto found = held.find(FromProto(key));
  return found == held.end() ? nullptr : &found->second;
}

void Client::ForEachChunk(const std::function<void(const Chunk&)>& visit) const {
  for (const auto& [key, chunk] : parts_->session.chunks().held()) visit(chunk);
}

void Client::ForEach(const v1::Position& origin, const Visitor& visit) const {
  ForEachChunk([&](const Chunk& chunk) { chunk.ForEach(origin, visit); });
}

void Client::ForEachFeature(const v1::Position& origin, const FeatureVisitor& visit) const {
  ForEachChunk([&](const Chunk& chunk) { chunk.ForEachFeature(origin, visit); });
}

void Client::ForEachSite(const v1::Position& origin, const FeatureVisitor& visit) const {
  ForEachChunk([&](const Chunk& chunk) { chunk.ForEachSite(origin, visit); });
}

void Client::ForEachSystem(const v1::Position& origin, const SystemVisitor& visit) const {
  ForEachChunk([&](const Chunk& chunk) { chunk.ForEachSystem(origin, visit); });
}

const v1::Surface* Client::surface() const { return parts_->session.surface(); }

std::optional<Tile> Client::FindTile(int64_t x, int64_t y) const {
  if (!surface() || y < 0) return std::nullopt;
  const auto [key, index] = AddressOf(surface()->id(), static_cast<int>(surface()->width()), x, y);
  const auto& held = parts_->session.chunks().held();
  const auto found = held.find(key);
  if (found == held.end() || !found->second.tiles()) return std::nullopt;
  return found->second.tiles()->At(static_cast<int>(index % kChunkSide),
                                   static_cast<int>(index / kChunkSide));
}

std::vector<const v1::Object*> Client::OnGround() const {
  std::map<std::string_view, const v1::Object*> found;
  ForEachChunk([&](const Chunk& chunk) {
    if (!chunk.tiles()) return;
    for (const auto& [id, object] : chunk.edited()) {
      if (!object.has_site()) continue;
      // Of two chunks' copies, one may be stale.
      const v1::Object*& kept = found[id];
      if (!kept || kept->revision() < object.revision()) kept = &object;
    }
  });
  std::vector<const v1::Object*> objects;
  objects.reserve(found.size());
  for (const auto& [id, object] : found) objects.push_back(object);
  return objects;
}

std::vector<const v1::Object*> Client::GroundSites() const {
  std::vector<const v1::Object*> sites;
  ForEachChunk([&](const Chunk& chunk) {
    std::ranges::copy(chunk.GroundSites(), std::back_inserter(sites));
  });
  return sites;
}

std::vector<const v1::Object*> Client::OnTile(int64_t x, int64_t y) const {
  std::vector<const v1::Object*> objects;
  if (!surface() || y < 0) return objects;
  const auto width = static_cast<int>(surface()->width());
  const Chunk* chunk = FindChunk(ToProto(AddressOf(surface()->id(), width, x, y).chunk));
  if (!chunk) return objects;
  for (const auto& [id, object] : chunk->edited()) {
    if (object.has_site() && Covers(AreaOf(object), x, y, width)) objects.push_back(&object);
  }
  return objects;
}

std::vector<const v1::Object*> Client::Contents(std::string_view container) const {
  std::vector<const v1::Object*> objects;
  if (const Chunk* chunk = FindChunk(ToProto(ContentsChunk(container)))) {
    for (const auto& [id, object] : chunk->edited()) objects.push_back(&object);
  }
  return objects;
}

double Client::now_ms() const { return parts_->session.NowMs(Clock::now()); }
void Client::Publish(v1::Entity entity) {
  parts_->session.Publish(std::move(entity), Clock::now());
}
void Client::Withdraw(const std::string& id, const std::string& player) {
  parts_->session.Withdraw(id, player);
}
void Client::Watch(v1::Watch watch) { parts_->session.Watch(std::move(watch)); }
bool Client::Signal(v1::Signal signal) { return parts_->session.Signal(std::move(signal)); }

void Client::ForEachEntity(const std::function<void(const Entity&)>& visit) const {
  for (const auto& [key, track] : parts_->session.entities().tracks()) visit(track);
}

const Entity* Client::FindEntity(const std::string& player, const std::string& id) const {
  const auto& tracks = parts_->session.entities().tracks();
  const auto found = tracks.find({player, id});
  return found == tracks.end() ? nullptr : &found->second;
}

RequestId Client::Locate(v1::LocateQuery query, Handler<v1::EntityList> done) {
  v1::ClientMessage message;
  *message.mutable_locate() = std::move(query);
  return Request(std::move(message), [done = std::move(done)](const v1::ServerMessage& reply) {
    Deliver(done, reply.entities(), reply);
    return false;
  });
}

RequestId Client::Edit(v1::EditBatch batch, Handler<v1::EditAck> done) {
  v1::ClientMessage message;
  *message.mutable_edit() = std::move(batch);
  return Request(std::move(message), [done = std::move(done)](const v1::ServerMessage& reply) {
    Deliver(done, reply.edit_ack(), reply);
    return false;
  });
}

std::string Client::NewEditId() { return parts_->session.requests().NewEditId(); }

RequestId Client::Stars(v1::StarsQuery query, Handler<v1::StarPage> on_page) {
  v1::ClientMessage message;
  *message.mutable_stars() = std::move(query);
  return Request(std::move(message), [on_page = std::move(on_page)](const auto& reply) {
    Deliver(on_page, reply.star_page(), reply);
    return !reply.star_page().last();
  });
}

RequestId Client::Find(v1::Lookup lookup, Handler<v1::ObjectList> done) {
  v1::ClientMessage message;
  *message.mutable_lookup() = std::move(lookup);
  return Request(std::move(message), ToLists(std::move(done)));
}

RequestId Client::Nearest(v1::NearestQuery query, Handler<v1::ObjectList> done) {
  v1::ClientMessage message;
  *message.mutable_nearest() = std::move(query);
  return Request(std::move(message), ToLists(std::move(done)), Delivery::kWhole);
}

RequestId Client::Objects(v1::ListQuery query, Handler<v1::ObjectList> done) {
  v1::ClientMessage message;
  *message.mutable_objects() = std::move(query);
  return Request(std::move(message), ToLists(std::move(done)));
}

RequestId Client::Scan(v1::ScanQuery query, Handler<v1::SystemList> done) {
  v1::ClientMessage message;
  *message.mutable_scan() = std::move(query);
  return Request(std::move(message), [done = std::move(done)](const v1::ServerMessage& reply) {
    Deliver(done, reply.systems(), reply);
    return reply.systems().more();
  });
}

RequestId Client::Settlements(v1::SettlementsQuery query, Handler<v1::SettlementList> done) {
  v1::ClientMessage message;
  *message.mutable_settlements() = std::move(query);
  return Request(std::move(message), [done = std::move(done)](const v1::ServerMessage& reply) {
    Deliver(done, reply.settlements(), reply);
    return reply.settlements().more();
  });
}

RequestId Client::Globe(v1::GlobeQuery query, Handler<v1::GlobePage> on_page) {
  v1::ClientMessage message;
  *message.mutable_globe() = std::move(query);
  return Request(std::move(message),
                 [on_page = std::move(on_page)](const v1::ServerMessage& reply) {
                   Deliver(on_page, reply.globe(), reply);
                   return reply.globe().more();
                 });
}

RequestId Client::Survey(v1::SurfaceQuery query, Handler<v1::Surface> done) {
  v1::ClientMessage message;
  *message.mutable_surface() = std::move(query);
  return Request(std::move(message), [done = std::move(done)](const v1::ServerMessage& reply) {
    Deliver(done, reply.surface(), reply);
    return false;
  });
}

RequestId Client::Follow(v1::Follow follow, Handler<v1::LogPage> on_page) {
  v1::ClientMessage message;
  *message.mutable_follow() = std::move(follow);
  return Request(std::move(message), [on_page = std::move(on_page)](const auto& reply) {
    Deliver(on_page, reply.log_page(), reply);
    return true;
  });
}

RequestId Client::Request(v1::ClientMessage message, ReplyHandler on_reply, Delivery delivery) {
  return parts_->session.Request(std::move(message), std::move(on_reply), delivery);
}

void Client::Cancel(RequestId id) { parts_->session.requests().Cancel(id); }

}  // namespace farfield::client
