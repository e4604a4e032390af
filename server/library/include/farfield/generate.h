// Farfield's generators, for any language that can call C. docs/generate.md is the manual.
//
// No function throws. One that returns an ff_status sets its `out` only if that is FF_OK, and
// otherwise ff_last_error tells why. Text is UTF-8. Any thread may use a world, a planet or a table
// at any time, and a stream one at a time. Handles may be freed in any order, and so may NULL.
#ifndef FARFIELD_GENERATE_H
#define FARFIELD_GENERATE_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(FF_BUILDING_DLL)
#define FF_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define FF_API __attribute__((visibility("default")))
#else
#define FF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Of this interface, which only gains. A library serves any program whose FF_VERSION is no higher.
#define FF_VERSION 1
FF_API uint32_t ff_version(void);

typedef int32_t ff_status;
enum {
  FF_OK = 0,
  FF_INVALID_ARGUMENT = 1,
  FF_NOT_FOUND = 2,
  FF_TOO_LARGE = 3,
  // A newer Farfield made the recipe, or this library would generate something else from it.
  FF_UNSUPPORTED = 4,
  FF_OUT_OF_MEMORY = 5,
  FF_INTERNAL = 6
};

// Of this thread's last failure, and good until its next.
FF_API const char* ff_last_error(void);

// Tables. Every answer is one: columns of equal length, each a plain array. Later versions may add
// columns, so find them by name. What these return is good until the table is freed.

typedef struct ff_table ff_table;
typedef int32_t ff_type;
enum {
  FF_NO_COLUMN = 0,
  FF_UINT8 = 1,
  FF_INT32 = 2,
  FF_FLOAT = 3,
  FF_DOUBLE = 4,
  // Each is a `const char*`, and never NULL.
  FF_TEXT = 5
};

FF_API size_t ff_table_rows(const ff_table* table);
FF_API size_t ff_table_columns(const ff_table* table);
// NULL past the last.
FF_API const char* ff_table_column_name(const ff_table* table, size_t column);
FF_API ff_type ff_table_column_type(const ff_table* table, const char* name);
// NULL unless it has a column of that name and type.
FF_API const void* ff_table_column(const ff_table* table, const char* name, ff_type type);
FF_API void ff_table_free(ff_table* table);

// Worlds, with no edits.

typedef struct ff_world ff_world;

// With the default settings. `generators` is their version, or 0 for the newest.
FF_API ff_status ff_world_from_seed(const char* seed, uint32_t generators, ff_world** out);
// With any settings: `farfield recipe` writes these bytes from a TOML file or a stored world.
FF_API ff_status ff_world_from_recipe(const uint8_t* recipe, size_t size, ff_world** out);
FF_API void ff_world_free(ff_world* world);

// One row. Text: spawn (as a `centre`), spawn_star, spawn_planet. Int32: dimensions.
FF_API ff_status ff_world_info(const ff_world* world, ff_table** out);

// In the next two, `centre` is "X,Y,Z" in light years, with as many digits as need be, or NULL for
// the spawn. The columns x, y and z are light years from it.
//
// In all tables, a generated property is a column such as "properties.ore". It is text if any of
// its values is, and otherwise double, with 1 and 0 for flags. It is "" or NaN where a row lacks
// it. The column `traits` has a row's labels with commas between.

// Flags for ff_stars: also the text columns id, name, spectral_type, realm and traits.
#define FF_WITH_TEXT 1u
// Double: x, y, z, luminosity_solar. Int32: temperature_k, star_count. FF_TOO_LARGE past 20
// million.
FF_API ff_status ff_stars(const ff_world* world, const char* centre, double radius_ly,
                          double min_luminosity_solar, uint32_t flags, ff_table** out);

// `what` is "features", "galaxies" or "sites": those whose centres are within the radius.
// Text: id, kind, name, realm. Double: x, y, z, radius_ly. Properties.
FF_API ff_status ff_objects(const ff_world* world, const char* what, const char* centre,
                            double radius_ly, ff_table** out);

// A row for each body of a star's system, and each site in orbit; NULL is the spawn's star.
// Text: id, name, role, kind, parent, life, traits. Double: mass_earth, radius_earth,
// temperature_k, semi_major_axis_au, eccentricity, inclination, ascending_node, periapsis_argument,
// mean_anomaly (those four in radians), period_days. Properties.
FF_API ff_status ff_system(const ff_world* world, const char* star_id, ff_table** out);

// Solid planets and moons.

typedef struct ff_planet ff_planet;

// NULL is the spawn's planet. It takes up to a tenth of a second, so keep the handle.
FF_API ff_status ff_planet_open(const ff_world* world, const char* id, ff_planet** out);
FF_API void ff_planet_free(ff_planet* planet);

// One row. Text: id, name, planet_kind. Int32: width, height, landing_x, landing_y.
// Double: radius_m, metres_per_height.
FF_API ff_status ff_planet_info(const ff_planet* planet, ff_table** out);
// `what` is "grounds", "covers" or "biomes": a row for each number that a tile may have.
// Text: name. Int32: colour, as 0xRRGGBB, or -1 for none.
FF_API ff_status ff_palette(const ff_planet* planet, const char* what, ff_table** out);
// A row for each tile, line by line from the north; x wraps. Int32: height. Uint8: ground, cover,
// biome. FF_TOO_LARGE past 2048 x 2048 tiles.
FF_API ff_status ff_tiles(const ff_planet* planet, int32_t x, int32_t y, int32_t width,
                          int32_t height, ff_table** out);
// The settlements, and the sites on the ground, that reach into such an area.
// Text: id, kind, name. Int32: x, y, width, height. Properties.
FF_API ff_status ff_places(const ff_planet* planet, int32_t x, int32_t y, int32_t width,
                           int32_t height, ff_table** out);
// A row for each of a patch's 65 x 65 samples, as in docs/globes.md. Float: height_m, water_m.
// Uint8: ground, cover, biome, red, green, blue.
FF_API ff_status ff_globe_patch(const ff_planet* planet, uint32_t face, uint32_t level, uint32_t x,
                                uint32_t y, ff_table** out);

// Streams: for a client library that generates for itself. See Generate in stream.proto.

typedef struct ff_stream ff_stream;

// One for each connection.
FF_API ff_status ff_stream_open(ff_stream** out);
FF_API void ff_stream_free(ff_stream* stream);
// Takes the bytes of a Generate, and gives the ServerMessages that it stands for, each after its
// length as a varint. They are good until the next call on this stream.
FF_API ff_status ff_stream_expand(ff_stream* stream, const uint8_t* generate, size_t size,
                                  const uint8_t** out, size_t* out_size);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
