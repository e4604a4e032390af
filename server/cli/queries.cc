// The subcommands of questions.h, answered with no server.

#include <iostream>

#include "cli/commands.h"
#include "cli/questions.h"
#include "cli/world_flags.h"
#include "formats/answer_list.h"
#include "stream/limits.h"
#include "world/query.h"

namespace farfield {
namespace {

struct QueryFlags {
  WorldFlags world;
  std::shared_ptr<v1::ClientMessage> question;
  double max_stars = static_cast<double>(StreamLimits().query_stars);
  AnswerFormat format{};
};

void Run(const QueryFlags& flags) {
  const std::unique_ptr<World> world = flags.world.Open();
  const std::unique_ptr<Query> query = StartQuery(*world, *flags.question, flags.max_stars);
  AnswerWriter writer(flags.question->body_case(), flags.format, std::cout);
  v1::ServerMessage answer;
  do {
    answer.Clear();
    query->Next(answer);
  } while (writer.Add(answer));
}

Command Answering(Question question) {
  const auto flags = std::make_shared<QueryFlags>();
  flags->question = question.message;
  question.flags.push_back(
      ChoiceFlag("--format", "How to print the answer", flags->format,
                 {{"csv", AnswerFormat::kCsv}, {"json", AnswerFormat::kJson}}));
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
