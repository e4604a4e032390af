#include "settings/catalogue_toml.h"

#include <gtest/gtest.h>

#include "core/error.h"

namespace farfield {
namespace {

using surface::Catalogue;
using surface::DefaultCatalogue;

Catalogue Read(const std::string& text) { return ReadCatalogue(text, "c.toml"); }

TEST(CatalogueToml, ReadsBackWhatItWrites) {
  const Catalogue odd = {{.name = "caf\u00e9 \"'''\\", .footprints = {{"#"}, {"##"}}}};
  for (const Catalogue& catalogue : {DefaultCatalogue(), Catalogue(), odd}) {
    EXPECT_TRUE(Read(CatalogueToml(catalogue)) == catalogue);
  }
}

TEST(CatalogueToml, ReplacesOrExtendsTheBuiltInOne) {
  const std::string zoo = "[[landmark]]\nname = 'zoo'\nmin = 2\nprefer = 'Center'\n";
  Catalogue expected = {{"zoo", 2, 2, surface::Preference::kCentre}};
  EXPECT_TRUE(Read(zoo) == expected);
  expected.insert(expected.begin(), DefaultCatalogue().begin(), DefaultCatalogue().end());
  EXPECT_TRUE(Read("extend = true\n" + zoo) == expected);
}

TEST(CatalogueToml, ReadsAFootprintHoweverItIsTyped) {
  for (const char* drawing : {"footprint = ['##', '.#']", "footprints = [['##', ' #']]",
                              "footprints = ['''\r\n  ##  \r\n  .#\r\n  ''']",
                              "footprint = \"\"\"\n\t##\n\t.#\n\n\"\"\""}) {
    EXPECT_EQ(Read(std::string("[[landmark]]\nname = 'a'\n") + drawing)[0].footprints,
              (std::vector<surface::Footprint>{{"##", ".#"}}))
        << drawing;
  }
}

TEST(CatalogueToml, RefusesAFaultWithItsLine) {
  const std::pair<std::string, std::string> faults[] = {
      {"min = 3\nmax = 2", "c.toml:4: min of \"a\" is 3, which is above its max of 2"},
      {"footprints = [['..']]", "c.toml:4: a footprint of \"a\" is empty"},
      {"footprint = ''", "c.toml:4: a footprint of \"a\" is empty"},
      {"footprint = '''\n##.\n##.\n..#\n'''", "c.toml:7: a footprint of \"a\" is disconnected"},
      {"footprint = [\n'#',\n'#?']", "c.toml:6: a footprint of \"a\" has an unknown character"},
      {"footprint = '" + std::string(65, '#') + "'", "c.toml:4: a footprint of \"a\" is 65 x 1"},
      {"footprints = ['##', '#.']", "c.toml:4: footprints could be one footprint or several"},
      {"[[landmark]]\nname = 'A'", "c.toml:5: name \"A\" is repeated: it is also on line 3"},
      {"[[landmark]]\nname = 'market'", "c.toml:5: name \"market\" is repeated: it is also in the"},
      {"[[landmark]]\nmin = 1", "c.toml:4: landmark needs a name"},
      {"lenght = 3", "c.toml:4: lenght is not a known key; did you mean length?"},
      {"prefer = 'hills'", "c.toml:4: prefer is \"hills\", but must be one of"}};
  for (const auto& [lines, message] : faults) {
    try {
      Read("extend = true\n[[landmark]]\nname = 'a'\n" + lines);
      ADD_FAILURE() << lines;
    } catch (const Error& error) {
      EXPECT_EQ(std::string(error.what()).substr(0, message.size()), message);
    }
  }
  EXPECT_THROW(Read(""), Error);
}

}  // namespace
}  // namespace farfield
