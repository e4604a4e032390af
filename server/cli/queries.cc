// The subcommands of questions.h, answered with no server.

#include <cmath>
#include <iostream>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "core/portable_math.h"
#include "draw/space/sky_picture.h"
#include "flags/questions.h"
#include "queries/query.h"
#include "queries/searches.h"
#include "text/answer_list.h"
#include "text/files.h"

namespace farfield {
namespace {

enum class Format { kCsv, kJson, kPng };

struct QueryFlags {
  WorldFlags world;
  std::shared_ptr<v1::ClientMessage> question;
  double max_stars = 2e8;
  Format format{};
  // For the sky's picture.
  int width = 2048;
  std::optional<double> facing_degrees;
  std::optional<std::filesystem::path> out;
};

double Facing(const World& world, const Position& eye, const QueryFlags& flags) {
  if (flags.facing_degrees) return *flags.facing_degrees * kPi / 180;
  const std::vector<Galaxy> around =
      world.generator().galaxy_field().GalaxiesTouching(Box::Around(eye, 0));
  const Vec3 inwards = (around.empty() ? Position{} : around[0].centre) - eye;
  return std::atan2(inwards[1], inwards[0]);
}

void DrawSky(const QueryFlags& flags) {
  if (flags.width % 2 != 0)
    throw Error(ErrorCode::kInvalidArgument, "--width must be even, as the height is half of it");
  CheckBinaryOutput(flags.out);
  const std::unique_ptr<World> world = flags.world.Open();
  const ObjectSource stars = ListSky(*world, flags.question->sky(), flags.max_stars);
  const Position eye = Viewpoint(world->info(), flags.question->sky());
  SkyPicture picture(world->generator().galaxy_field(),
                     {eye, Facing(*world, eye, flags), flags.width});
  while (const std::optional<v1::Object> star = stars()) picture.Add(*star);
  WriteOutput(flags.out, EncodePng(picture.Finish()));
}

void Run(const QueryFlags& flags) {
  if (flags.format == Format::kPng) return DrawSky(flags);
  if (flags.out) throw Error(ErrorCode::kInvalidArgument, "--out is for --format png");
  const std::unique_ptr<World> world = flags.world.Open();
  const std::unique_ptr<Query> query = StartQuery(*world, *flags.question, flags.max_stars);
  AnswerWriter writer(*flags.question,
                      flags.format == Format::kCsv ? AnswerFormat::kCsv : AnswerFormat::kJson,
                      std::cout);
  v1::ServerMessage answer;
  do {
    answer.Clear();
    query->Next(answer);
  } while (writer.Add(answer));
}

std::vector<Flag> PictureFlags(QueryFlags& flags) {
  return {NumberFlag("--width", "Of the picture, which is half as high", flags.width, 64, 8192),
          {"--facing", "DEGREES", "Its middle, from +x towards +y (default the galaxy's centre)",
           [&flags](const std::string& text) {
             flags.facing_degrees = ParseNumber(text, -360.0, 360.0);
           }},
          TextFlag("--out", "FILE", "For the picture, in place of standard output", flags.out)};
}

Command Answering(Question question) {
  const auto flags = std::make_shared<QueryFlags>();
  flags->question = question.message;
  std::vector<std::pair<std::string, Format>> formats = {{"csv", Format::kCsv},
                                                         {"json", Format::kJson}};
  if (question.message->has_sky()) {
    formats.emplace_back("png", Format::kPng);
    question.examples.emplace_back("--magnitude 8 --format png --out sky.png");
    std::ranges::move(PictureFlags(*flags), std::back_inserter(question.flags));
  }
  question.flags.push_back(
      ChoiceFlag("--format", "How to give the answer", flags->format, formats));
  question.flags.push_back(NumberFlag("--max-stars", "Do no more work than making this many stars",
                                      flags->max_stars, 1, 1e10));
  for (std::string& example : question.examples)
    example = fmt::format("farfield {} {}", question.name, example);
  return {question.name, question.summary, question.examples,
          flags->world.After(std::move(question.flags)), [flags] { Run(*flags); }};
}

}  // namespace

std::vector<Command> QueryCommands() {
  std::vector<Command> commands;
  for (Question& question : Questions()) commands.push_back(Answering(std::move(question)));
  return commands;
}

}  // namespace farfield
