// The C interface gives what the server does.

#include <gmock/gmock.h>

#include "encode/archive.h"
#include "farfield/generate.h"
#include "queries/searches.h"
#include "tests/world/stored_world.h"
#include "wire/systems.h"
#include "world/globe.h"

namespace farfield {
namespace {

using TablePtr = std::unique_ptr<ff_table, decltype(&ff_table_free)>;

template <typename Call, typename... Arguments>
TablePtr Ask(Call call, Arguments... arguments) {
  ff_table* table = nullptr;
  EXPECT_EQ(call(arguments..., &table), FF_OK) << ff_last_error();
  return {table, ff_table_free};
}

template <typename Value, typename Stored = Value>
std::vector<Value> ColumnOf(const TablePtr& table, const char* name) {
  const auto* first = static_cast<const Stored*>(
      ff_table_column(table.get(), name, ff_table_column_type(table.get(), name)));
  EXPECT_TRUE(first) << name;
  return first ? std::vector<Value>(first, first + ff_table_rows(table.get()))
               : std::vector<Value>();
}

std::vector<std::string> Texts(const TablePtr& table, const char* name) {
  return ColumnOf<std::string, const char*>(table, name);
}

ff_status Open(std::string_view recipe, ff_world** world) {
  return ff_world_from_recipe(reinterpret_cast<const uint8_t*>(recipe.data()), recipe.size(),
                              world);
}

class Library : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { ASSERT_EQ(Open(recipe_, &local_), FF_OK) << ff_last_error(); }
  void TearDown() override { ff_world_free(local_); }

  const TempFolder folder_;
  const World world_{ResolveSettings(
      {.file = GetParam() == std::string_view("version_1")
                   ? folder_.Write("old.toml",
                                   "galaxy.version = 1\nsystems.version = 1\nsurface.version = 1")
                   : fs::path(fmt::format("{}/worlds/{}.toml", FARFIELD_SOURCE_DIR, GetParam()))})};
  const std::string recipe_ = WriteRecipe(
      WorldRecipe{world_.generated().settings(), world_.NewestSurfaceSettings()->ForLibrary()});
  ff_world* local_ = nullptr;
};
INSTANTIATE_TEST_SUITE_P(Worlds, Library, testing::Values("opera", "painted", "flat", "version_1"),
                         [](const auto& test) { return test.param; });

TEST_P(Library, StarsObjectsAndSystemsAreTheServers) {
  const std::vector<v1::Object> nearest =
      FindNearest(world_, Parse<v1::NearestQuery>("count: 200"), 1e9);
  const TablePtr stars =
      Ask(ff_stars, local_, nullptr, nearest.back().distance_ly() + 1e-6, 0.0, FF_WITH_TEXT);
  std::vector<std::string> names;
  for (const v1::Object& star : nearest) names.push_back(star.name());
  EXPECT_THAT(Texts(stars, "name"), testing::UnorderedElementsAreArray(names));

  size_t objects = 0;
  for (const char* what : {"features", "sites"}) {
    const TablePtr table = Ask(ff_objects, local_, what, nullptr, what[0] == 'f' ? 2000.0 : 300.0);
    const std::vector<std::string> ids = Texts(table, "id");
    const std::vector<double> xs = ColumnOf<double>(table, "x");
    for (size_t row = 0; row < ids.size(); ++row, ++objects)
      ASSERT_EQ(
          (PositionOf(world_.Find(ids[row]).value()) - world_.generator().spawn().position)[0],
          xs[row]);
  }
  EXPECT_GT(objects, 0);

  const TablePtr bodies = Ask(ff_system, local_, nullptr);
  const std::vector<std::string> ids = Texts(bodies, "id");
  for (size_t row = 1; row < ids.size(); ++row) {
    if (Texts(bodies, "role")[row] == "barycentre") continue;
    const v1::Object body = world_.Find(ids[row]).value();
    EXPECT_EQ(body.name(), Texts(bodies, "name")[row]);
    EXPECT_EQ(body.body().parent(), Texts(bodies, "parent")[row]);
    EXPECT_EQ(body.body().period_days(), ColumnOf<double>(bodies, "period_days")[row]);
  }
}

TEST_P(Library, TilesPlacesAndPatchesAreTheServers) {
  ff_planet* opened = nullptr;
  ASSERT_EQ(ff_planet_open(local_, nullptr, &opened), FF_OK) << ff_last_error();
  const std::shared_ptr<ff_planet> planet(opened, ff_planet_free);
  const Surface surface(world_, "spawn");
  const surface::Rect area = surface::Rect::Around(surface.planet().LandingPlace(), 200);
  const surface::Tiles tiles = surface.Read(area);
  const TablePtr table = Ask(ff_tiles, opened, area.x, area.y, area.width, area.height);
  EXPECT_TRUE(std::ranges::equal(ColumnOf<int32_t>(table, "height"), tiles.height));
  EXPECT_TRUE(ColumnOf<surface::Cover>(table, "cover") == tiles.cover);

  std::vector<std::string> ids;
  for (const size_t index : SettlementsIn(surface.planet(), area))
    ids.push_back(surface.SettlementAt(index, true).id());
  for (const v1::Object& site : surface.SitesIn(area)) ids.push_back(site.id());
  EXPECT_FALSE(ids.empty());
  EXPECT_THAT(Texts(Ask(ff_places, opened, area.x, area.y, area.width, area.height), "id"),
              testing::UnorderedElementsAreArray(ids));

  for (const PatchAddress address : {PatchAddress{4, 1, 1, 0}, {1, 7, 60, 70}}) {
    const v1::GlobePatch patch = Globe(world_, "spawn").Patch(address);
    const TablePtr samples =
        Ask(ff_globe_patch, opened, address.face, address.level, address.x, address.y);
    EXPECT_TRUE(std::ranges::equal(ColumnOf<float>(samples, "height_m"), patch.heights_m()));
    EXPECT_EQ(ColumnOf<char>(samples, "green").at(77), patch.colours()[3 * 77 + 1]);
  }
  EXPECT_EQ(Texts(Ask(ff_palette, opened, "grounds"), "name").at(0), surface.Palettes().grounds(0));
}

TEST(Recipes, DamageAndWhatIsNewerAreRefused) {
  std::string recipe = WriteRecipe(WorldRecipe());
  ff_world* world = nullptr;
  for (size_t size = 0; size < recipe.size(); ++size)
    ASSERT_EQ(Open(recipe.substr(0, size), &world), FF_INVALID_ARGUMENT) << size;
  recipe.back() ^= 1;
  EXPECT_EQ(Open(recipe, &world), FF_INVALID_ARGUMENT);
  EXPECT_THAT(ff_last_error(), testing::HasSubstr("damaged"));

  ArchiveWriter writer;
  writer.Put(std::array{1, 2, 3});
  const std::string three = writer.Take();
  std::array<int, 4> older{0, 0, 0, 9};
  ArchiveReader(three).Get(older);
  EXPECT_EQ(older, (std::array{1, 2, 3, 9}));
  std::array<int, 2> newer{};
  EXPECT_THROW(ArchiveReader(three).Get(newer), Error);
}

TEST(LibraryLimits, TooMuchIsRefusedAndAStreamThatWouldDifferFails) {
  ff_world* world = nullptr;
  ASSERT_EQ(ff_world_from_seed("farfield", 0, &world), FF_OK);
  ff_table* table = nullptr;
  EXPECT_EQ(ff_stars(world, nullptr, 1e5, 0, 0, &table), FF_TOO_LARGE);
  EXPECT_EQ(ff_stars(world, nullptr, NAN, 0, 0, &table), FF_INVALID_ARGUMENT);
  EXPECT_EQ(ff_stars(world, "1e30,0,0", 1, 0, 0, &table), FF_INVALID_ARGUMENT);
  EXPECT_EQ(ff_objects(world, "features", nullptr, 1e9, &table), FF_TOO_LARGE);
  EXPECT_EQ(ff_system(world, "Sol", &table), FF_NOT_FOUND);
  EXPECT_FALSE(table);
  ff_world_free(world);

  const auto expand = [](uint32_t check) {
    auto generate = Parse<v1::Generate>("steps: [0, 900, 0, 0]");
    generate.set_world(WriteRecipe(WorldRecipe()));
    generate.set_check(check);
    const std::string bytes = generate.SerializeAsString();
    ff_stream* stream = nullptr;
    EXPECT_EQ(ff_stream_open(&stream), FF_OK);
    const uint8_t* out = nullptr;
    size_t size = 0;
    const ff_status status = ff_stream_expand(
        stream, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), &out, &size);
    ff_stream_free(stream);
    return status;
  };
  const auto check_of = [](const char* seed) {
    return NextCheck(
        0, EncodeSpaceChunk(Generator({.seed = seed}), 0, {900, 0, 0}, false, Hidden::kLeftOut)
               .Digest());
  };
  EXPECT_EQ(expand(check_of("farfield")), FF_OK);
  EXPECT_EQ(expand(check_of("another")), FF_UNSUPPORTED);
}

}  // namespace
}  // namespace farfield
