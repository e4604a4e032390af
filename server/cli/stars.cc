#include <iostream>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "queries/star_listing.h"
#include "text/star_list.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct StarsFlags {
  WorldFlags world;
  v1::StarsQuery query;
  double min_luminosity = 0;
  double max_stars = 2e9;
  StarFormat format{};
};

void Run(StarsFlags& flags) {
  const std::unique_ptr<World> world = flags.world.Open();
  flags.query.set_min_luminosity_solar(flags.min_luminosity);
  flags.query.set_with_names(flags.format != StarFormat::kSummary);
  StarListing listing(*world, flags.query, flags.max_stars);
  StarListWriter writer(world->info(), flags.format, std::cout);
  Progress progress("Listing stars");
  while (!listing.done()) {
    const v1::StarPage page = listing.Next();
    if (flags.format != StarFormat::kSummary) progress.MakeWay();
    writer.Add(page);
    progress.Show(page.progress());
  }
  progress.MakeWay();
  writer.Finish();
}

}  // namespace

Command StarsCommand() {
  const auto flags = std::make_shared<StarsFlags>();
  std::vector<Flag> own = RegionFlags(flags->query);
  own.insert(own.end(), {NumberFlag("--min-luminosity", "Only stars of at least this many suns",
                                    flags->min_luminosity, 0, 1e12),
                         ChoiceFlag("--format", "How to print them", flags->format,
                                    {{"csv", StarFormat::kCsv},
                                     {"json", StarFormat::kJson},
                                     {"summary", StarFormat::kSummary}}),
                         NumberFlag("--max-stars", "Refuse a list that is estimated to be longer",
                                    flags->max_stars, 1, 1e18)});
  return {
      "stars",
      "List the stars in a box or a sphere",
      {"farfield stars --from=0,26000,0 --to=50,26050,50",
       "farfield stars --centre=0,26000,0 --radius 2000 --min-luminosity 1000 --format summary"},
      flags->world.After(std::move(own)),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
