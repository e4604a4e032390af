// Whole queries in the default world, through to the last message of the answer.

#include <benchmark/benchmark.h>

#include "queries/query.h"
#include "queries/searches.h"
#include "stream/limits.h"

namespace farfield {
namespace {

const auto kMaxStars = static_cast<double>(StreamLimits().query_stars);

const World& DefaultWorld() {
  static const World kWorld{WorldSettings{}};
  return kWorld;
}

int Answer(const World& world, const v1::ClientMessage& question) {
  const std::unique_ptr<Query> query = StartQuery(world, question, kMaxStars);
  int objects = 0;
  for (bool more = true; more;) {
    v1::ServerMessage page;
    more = query->Next(page);
    objects += page.objects().objects_size() + page.route().stars_size();
  }
  return objects;
}

// The first answer makes the features that a running server would have in its cache.
void Measure(benchmark::State& state, const v1::ClientMessage& question,
             const World& world = DefaultWorld()) {
  state.counters["objects"] = Answer(world, question);
  while (state.KeepRunning()) benchmark::DoNotOptimize(Answer(world, question));
}

void SkyFromSpawn(benchmark::State& state) {
  v1::ClientMessage question;
  question.mutable_sky();
  Measure(state, question);
}
BENCHMARK(SkyFromSpawn)->Unit(benchmark::kMillisecond);

// Version 1 has fewer of the stars that could be seen from across the galaxy.
void SkyFromSpawnInVersion1(benchmark::State& state) {
  WorldSettings settings;
  settings.galaxy_version = settings.systems_version = 1;
  v1::ClientMessage question;
  question.mutable_sky();
  Measure(state, question, World(settings));
}
BENCHMARK(SkyFromSpawnInVersion1)->Unit(benchmark::kMillisecond);

void SkyFromSpawnInNewWorld(benchmark::State& state) {
  v1::ClientMessage question;
  question.mutable_sky();
  while (state.KeepRunning()) benchmark::DoNotOptimize(Answer(World(WorldSettings{}), question));
}
BENCHMARK(SkyFromSpawnInNewWorld)->Unit(benchmark::kMillisecond);

void RouteFromSpawn(benchmark::State& state) {
  const World& world = DefaultWorld();
  const auto length_ly = static_cast<double>(state.range(0));
  v1::NearestQuery far;
  SetPosition(PositionOf(world.info().spawn()) + Vec3{0.8 * length_ly, 0.6 * length_ly, 0},
              *far.mutable_position());
  v1::ClientMessage question;
  v1::RouteQuery& route = *question.mutable_route();
  route.set_from(world.info().spawn().star());
  route.set_to(FindNearest(world, far, kMaxStars).at(0).id());
  route.set_jump_ly(static_cast<double>(state.range(1)));
  state.counters["length_ly"] = PlanRoute(world, route, kMaxStars).length_ly();
  Measure(state, question);
}
BENCHMARK(RouteFromSpawn)
    ->ArgNames({"ly", "jump"})
    ->Args({1000, 15})
    ->Args({20000, 500})
    ->Unit(benchmark::kMillisecond);

void NearestToSpawn(benchmark::State& state, const char* kind, const char* spectral_type) {
  v1::ClientMessage question;
  v1::Filter& filter = *question.mutable_nearest()->mutable_filter();
  filter.add_kinds(kind);
  if (spectral_type) filter.add_spectral_types(spectral_type);
  Measure(state, question);
}
BENCHMARK_CAPTURE(NearestToSpawn, stars, "star", nullptr)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(NearestToSpawn, o_stars, "star", "O")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(NearestToSpawn, nebulae, "emission_nebula", nullptr)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace farfield
