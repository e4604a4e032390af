// Uses the library as a C program does, on every platform. It takes no arguments.

#include <farfield/generate.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;

static void check(int passed, const char* text, int line) {
  if (passed) return;
  printf("line %d: %s (%s)\n", line, text, ff_last_error());
  ++failures;
}
#define CHECK(condition) check((condition) != 0, #condition, __LINE__)

static const char* first_text(const ff_table* table, const char* column) {
  const char* const* texts = ff_table_column(table, column, FF_TEXT);
  return texts && ff_table_rows(table) > 0 ? texts[0] : "";
}

static void explore(uint32_t generators) {
  ff_world* world = NULL;
  ff_planet* planet = NULL;
  ff_table *info = NULL, *stars = NULL, *bodies = NULL, *tiles = NULL, *patch = NULL;
  CHECK(ff_world_from_seed("Andromeda", generators, &world) == FF_OK);
  CHECK(ff_world_info(world, &info) == FF_OK);
  CHECK(ff_stars(world, NULL, 0.5, 0, FF_WITH_TEXT, &stars) == FF_OK);
  CHECK(ff_table_rows(stars) == 1);
  CHECK(strcmp(first_text(stars, "id"), first_text(info, "spawn_star")) == 0);
  CHECK(ff_table_column(stars, "x", FF_DOUBLE) && !ff_table_column(stars, "x", FF_FLOAT));
  CHECK(ff_system(world, NULL, &bodies) == FF_OK && ff_table_rows(bodies) > 1);
  CHECK(ff_planet_open(world, first_text(info, "spawn_star"), &planet) == FF_NOT_FOUND && !planet);
  CHECK(strstr(ff_last_error(), "no solid planet"));
  CHECK(ff_planet_open(world, NULL, &planet) == FF_OK);
  ff_world_free(world);
  CHECK(ff_tiles(planet, -8, 900, 16, 4, &tiles) == FF_OK && ff_table_rows(tiles) == 64);
  CHECK(ff_globe_patch(planet, 4, 1, 0, 1, &patch) == FF_OK && ff_table_rows(patch) == 4225);
  CHECK(ff_globe_patch(planet, 6, 0, 0, 0, &patch) == FF_INVALID_ARGUMENT);
  ff_planet_free(planet);
  ff_table_free(info);
  ff_table_free(stars);
  ff_table_free(bodies);
  ff_table_free(tiles);
  ff_table_free(patch);
}

int main(void) {
  static const uint8_t rubbish[] = {0x12, 0x7f, 1};
  ff_world* world = NULL;
  ff_stream* stream = NULL;
  const uint8_t* messages = NULL;
  size_t size = 0;
  CHECK(ff_version() >= FF_VERSION);
  explore(1);
  explore(2);
  CHECK(ff_world_from_seed("Andromeda", 99, &world) == FF_UNSUPPORTED);
  CHECK(ff_world_from_seed(NULL, 0, &world) == FF_INVALID_ARGUMENT);
  CHECK(ff_world_from_recipe(rubbish, sizeof rubbish, &world) == FF_INVALID_ARGUMENT && !world);
  CHECK(ff_stream_open(&stream) == FF_OK);
  CHECK(ff_stream_expand(stream, rubbish, sizeof rubbish, &messages, &size) == FF_INVALID_ARGUMENT);
  ff_stream_free(stream);
  return failures == 0 ? 0 : 1;
}
