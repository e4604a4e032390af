// Prints what the library answers to one question, for comparing with a release's record.
//
//   library_answers recipe FILE QUESTION...      library_answers GENERATORS SEED QUESTION...
//   library_answers stream GENERATE_FILE...
//
// A line has a column's name, its type, and its bytes in hexadecimal; or what a Generate gives.

#include <farfield/generate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void need(int passed, const char* why) {
  if (passed) return;
  fprintf(stderr, "%s\n", why);
  exit(1);
}

static void check(ff_status status) { need(status == FF_OK, ff_last_error()); }

// The bytes are good until the next call.
static const uint8_t* read_file(const char* path, size_t* size) {
  static uint8_t bytes[1 << 20];
  FILE* file = fopen(path, "rb");
  need(file != NULL, "a file cannot be read");
  *size = fread(bytes, 1, sizeof bytes, file);
  need(feof(file), "a file is too long");
  fclose(file);
  return bytes;
}

static void print_bytes(const void* bytes, size_t size) {
  for (size_t i = 0; i < size; ++i) printf("%02x", ((const uint8_t*)bytes)[i]);
}

static void print_table(const ff_table* table) {
  static const size_t widths[] = {[FF_UINT8] = 1, [FF_INT32] = 4, [FF_FLOAT] = 4, [FF_DOUBLE] = 8};
  const size_t rows = ff_table_rows(table);
  for (size_t column = 0; column < ff_table_columns(table); ++column) {
    const char* name = ff_table_column_name(table, column);
    const ff_type type = ff_table_column_type(table, name);
    const void* cells = ff_table_column(table, name, type);
    printf("%s\t%d\t", name, type);
    if (type == FF_TEXT) {
      const char* const* texts = cells;
      for (size_t row = 0; row < rows; ++row) print_bytes(texts[row], strlen(texts[row]) + 1);
    } else if (type < FF_TEXT) {
      print_bytes(cells, rows * widths[type]);
    }
    printf("\n");
  }
}

static int is(char** words, const char* name, int arguments) {
  int count = 0;
  while (words[count]) ++count;
  return count == arguments + 1 && strcmp(words[0], name) == 0;
}

static ff_status ask_planet(const ff_planet* planet, char** words, ff_table** out) {
  if (is(words, "info", 0)) return ff_planet_info(planet, out);
  if (is(words, "palette", 1)) return ff_palette(planet, words[1], out);
  need(is(words, "tiles", 4) || is(words, "places", 4) || is(words, "patch", 4),
       "no such question");
  const int a = atoi(words[1]), b = atoi(words[2]), c = atoi(words[3]), d = atoi(words[4]);
  if (is(words, "patch", 4)) return ff_globe_patch(planet, a, b, c, d, out);
  return (is(words, "tiles", 4) ? ff_tiles : ff_places)(planet, a, b, c, d, out);
}

static ff_status ask_world(const ff_world* world, char** words, ff_table** out) {
  if (is(words, "info", 0)) return ff_world_info(world, out);
  if (is(words, "system", 0)) return ff_system(world, NULL, out);
  if (is(words, "objects", 2)) return ff_objects(world, words[1], NULL, atof(words[2]), out);
  if (is(words, "stars", 2))
    return ff_stars(world, NULL, atof(words[1]), atof(words[2]), FF_WITH_TEXT, out);
  need(strcmp(words[0], "planet") == 0, "no such question");
  ff_planet* planet = NULL;
  check(ff_planet_open(world, NULL, &planet));
  const ff_status status = ask_planet(planet, words + 1, out);
  ff_planet_free(planet);
  return status;
}

static void expand(char** paths) {
  ff_stream* stream = NULL;
  check(ff_stream_open(&stream));
  for (int i = 0; paths[i]; ++i) {
    size_t size = 0;
    const uint8_t* bytes = read_file(paths[i], &size);
    check(ff_stream_expand(stream, bytes, size, &bytes, &size));
    printf("%d\t%d\t", i, FF_UINT8);
    print_bytes(bytes, size);
    printf("\n");
  }
  ff_stream_free(stream);
}

int main(int argc, char** argv) {
  if (argc > 1 && strcmp(argv[1], "stream") == 0) {
    expand(argv + 2);
    return 0;
  }
  need(argc > 3, "give a world and a question");
  ff_world* world = NULL;
  if (strcmp(argv[1], "recipe") == 0) {
    size_t size = 0;
    const uint8_t* recipe = read_file(argv[2], &size);
    check(ff_world_from_recipe(recipe, size, &world));
  } else {
    check(ff_world_from_seed(argv[2], atoi(argv[1]), &world));
  }
  ff_table* table = NULL;
  check(ask_world(world, argv + 3, &table));
  print_table(table);
  ff_table_free(table);
  ff_world_free(world);
  return 0;
}
