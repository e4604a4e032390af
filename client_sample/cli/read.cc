// The subcommands that only read: stars, find, the other queries, watch and follow.

#include <unistd.h>

#include <iostream>

#include "client_sample/cli/commands.h"
#include "client_sample/cli/connection.h"
#include "text/answer_list.h"
#include "text/json.h"
#include "text/star_list.h"
#include "wire/convert.h"

namespace farfield::client {
namespace {

StarFormat StarFormatNamed(std::string_view name) {
  if (name == "summary") return StarFormat::kSummary;
  return name == "json" ? StarFormat::kJson : StarFormat::kCsv;
}

v1::StarsQuery RegionOf(const StarsFlags& flags) {
  v1::StarsQuery query;
  if (flags.from && flags.to && !flags.centre && !flags.radius_ly) {
    *query.mutable_from() = PositionFlag("--from", *flags.from);
    *query.mutable_to() = PositionFlag("--to", *flags.to);
  } else if (flags.centre && flags.radius_ly > 0.0 && !flags.from && !flags.to) {
    *query.mutable_centre() = PositionFlag("--centre", *flags.centre);
    query.set_radius_ly(*flags.radius_ly);
  } else {
    throw Error(ErrorCode::kInvalidArgument,
                "give either a box, with --from and --to, or a sphere, with --centre and a "
                "--radius above 0");
  }
  return query;
}

void PrintChanges(const v1::Changes& changes) {
  const std::string by = changes.author().empty() ? "" : " by " + Quoted(changes.author());
  for (const v1::ChunkChange& chunk : changes.chunks()) {
    const std::string edit = fmt::format("Edit {}{}", chunk.revision(), by);
    for (const v1::Object& object : chunk.objects()) {
      if (object.gone()) {
        PrintLine(fmt::format("{}: {} is gone from its place", edit, object.id()));
        continue;
      }
      PrintLine(fmt::format("{}: {} is {}, {}", edit, object.id(), Quoted(object.name()),
                            object.inside().empty() ? "at " + FormatPosition(PositionOf(object))
                                                    : "inside " + object.inside()));
    }
    for (const std::string& id : chunk.removed()) {
      PrintLine(fmt::format("{}: {} has no edits here any more", edit, id));
    }
  }
}

}  // namespace

void RunStars(const ServerFlags& server, const StarsFlags& flags) {
  const StarFormat format = StarFormatNamed(flags.format);
  v1::StarsQuery query = RegionOf(flags);
  query.set_min_luminosity_solar(flags.min_luminosity_solar);
  query.set_with_names(format != StarFormat::kSummary);
  query.set_with_objects(flags.with_objects);

  Connection connection(server);
  StarListWriter writer(connection.world(), format, std::cout);
  // Rows that scroll by on the terminal are their own sign of progress.
  const bool show_progress = format == StarFormat::kSummary || isatty(STDOUT_FILENO) == 0;
  bool done = false;
  connection.client().Stars(query, [&](const v1::StarPage& page, const v1::Error* error) {
    ThrowIfFailed(error);
    writer.Add(page);
    done = page.last();
    if (show_progress && !done && connection.status().due()) {
      connection.status().Show(fmt::format("{:3.0f}%, {} stars\n", 100 * page.progress(),
                                           connection.client().totals().stars_received));
    }
  });
  while (!done) connection.Poll();
  connection.status().Clear();
  writer.Finish();
}

void RunFind(const ServerFlags& server, const FindFlags& flags) {
  v1::Lookup lookup;
  if (flags.id) {
    lookup.set_id(*flags.id);
  } else {
    lookup.set_name(flags.name);
  }
  Connection connection(server);
  bool done = false;
  connection.client().Find(lookup, [&](const v1::ObjectList& found, const v1::Error* error) {
    ThrowIfFailed(error);
    for (const v1::Object& object : found.objects()) PrintLine(ToJson(object));
    done = !found.more();
  });
  while (!done) connection.Poll();
}

void RunQuestion(const ServerFlags& server, const QuestionFlags& flags) {
  Connection connection(server);
  AnswerWriter writer(*flags.message, flags.json ? AnswerFormat::kJson : AnswerFormat::kCsv,
                      std::cout);
  bool more = true;
  connection.client().Request(*flags.message, [&](const v1::ServerMessage& reply) {
    ThrowIfFailed(reply.has_error() ? &reply.error() : nullptr);
    return more = writer.Add(reply);
  });
  while (more) connection.Poll();
}

void RunWatch(const ServerFlags& server, const WatchFlags& flags) {
  uint64_t batches = 0;
  const auto done = [&] { return flags.batches && batches >= *flags.batches; };
  StatusArea* status = nullptr;
  Events events;
  events.changes = [&](const v1::Changes& changes) {
    if (done()) return;
    ++batches;
    status->Clear();
    if (flags.format == "json") {
      PrintLine(ToJson(changes));
    } else {
      PrintChanges(changes);
    }
  };
  Connection connection(server, events);
  status = &connection.status();
  const v1::View view = connection.LoadView(flags.view);
  uint64_t objects = 0;
  connection.client().ForEach(view.position(), [&](const Sighting&) { ++objects; });
  connection.Note(fmt::format("Watching {} objects around {}.", objects,
                              FormatPosition(PositionOf(view.position()))));
  while (!done()) connection.Poll();
}

void RunFollow(const ServerFlags& server, const FollowFlags& flags) {
  Connection connection(server);
  const uint64_t head = connection.client().welcome()->head_sequence();
  const std::string epoch = connection.world().history_epoch();
  // With nothing to print there is no answer to wait for, so the server could not refuse these.
  if (!flags.history_epoch.empty() && flags.history_epoch != epoch) {
    throw Error(ErrorCode::kConflict, "the world's history is {}, not {}", Quoted(epoch),
                Quoted(flags.history_epoch));
  }
  if (flags.after_sequence > head) {
    throw Error(ErrorCode::kConflict, "--after is past the newest edit, which is {}", head);
  }
  const int64_t head_time_ms = connection.client().welcome()->head_time_ms();
  if (flags.after_sequence == head && flags.after_time_ms.value_or(head_time_ms) != head_time_ms) {
    throw Error(ErrorCode::kConflict, "edit {} has the time {}, not {}: it is from another history",
                head, head_time_ms, *flags.after_time_ms);
  }
  connection.Note(fmt::format("Following history {}, whose newest edit is {}.", epoch, head));

  v1::Follow follow;
  follow.set_after_sequence(flags.after_sequence);
  follow.set_after_time_ms(flags.after_time_ms.value_or(0));
  follow.set_history_epoch(epoch);
  uint64_t last = flags.after_sequence;
  const auto done = [&] { return flags.stored_only && last >= head; };
  connection.client().Follow(follow, [&](const v1::LogPage& page, const v1::Error* error) {
    ThrowIfFailed(error);
    for (const v1::LogRecord& record : page.records()) {
      if (done()) return;
      PrintLine(ToJson(record));
      last = record.sequence();
    }
  });
  while (!done()) connection.Poll();
}

}  // namespace farfield::client
