#pragma once

#include <iosfwd>

#include "farfield/v1/stream.pb.h"

namespace farfield {

enum class AnswerFormat {
  // A header, and a row for each object. docs/queries.md lists the columns.
  kCsv,
  // An Object on each line, or a whole Route on one.
  kJson,
};

// Prints the answer to a query for features, galaxies, the nearest, the sky or a route.
class AnswerWriter {
 public:
  // `out` must outlive it.
  AnswerWriter(const v1::ClientMessage& question, AnswerFormat format, std::ostream& out)
      : question_(question.body_case()),
        on_ground_(!question.nearest().planet().empty()),
        format_(format),
        out_(out) {}

  // Takes each message in turn, and returns whether another is due. Throws kNotFound, with the
  // reason, if there is no route, and kStorage if it cannot write.
  bool Add(const v1::ServerMessage& answer);

 private:
  v1::ClientMessage::BodyCase question_;
  bool on_ground_;
  AnswerFormat format_;
  std::ostream& out_;
  bool started_ = false;
};

}  // namespace farfield
