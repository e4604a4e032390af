// Names the stars within 10 light years of the spawn, with no server. Usage: neighbours SEED

#include <farfield/generate.h>

#include <cstdio>

int main(int argc, char** argv) {
  ff_world* world = nullptr;
  ff_table* stars = nullptr;
  if (ff_world_from_seed(argc > 1 ? argv[1] : "Andromeda", 0, &world) != FF_OK ||
      ff_stars(world, nullptr, 10, 0, FF_WITH_TEXT, &stars) != FF_OK) {
    std::fprintf(stderr, "%s\n", ff_last_error());
    return 1;
  }
  const auto* names = static_cast<const char* const*>(ff_table_column(stars, "name", FF_TEXT));
  for (size_t row = 0; row < ff_table_rows(stars); ++row) std::puts(names[row]);
  ff_table_free(stars);
  ff_world_free(world);
}
