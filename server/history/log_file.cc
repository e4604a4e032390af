#include "history/log_file.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <cerrno>
#include <charconv>
#include <fstream>
#include <system_error>

#include "edits/apply.h"
#include "edits/limits.h"
#include "farfield/v1/stored.pb.h"
#include "text/json.h"

namespace farfield {
namespace {

namespace pb = google::protobuf;

constexpr int kLogFormat = 1;
constexpr size_t kPageBytes = size_t{1} << 20;
// JSON may take six bytes for one of an edit's.
constexpr size_t kMaxLineBytes = 6 * kMaxBatchBytes;
constexpr uint64_t kEditsInCommit = 5000;

v1::StoredSettings ParsedSettings(const std::string& stored) {
  v1::StoredSettings settings;
  if (!settings.ParseFromString(stored))
    throw Error(ErrorCode::kStorage, "the world's settings cannot be parsed");
  return settings;
}

class LogReader {
 public:
  explicit LogReader(const std::filesystem::path& file)
      : name_(Quoted(file.string())), input_(file, std::ios::binary) {
    if (!input_) {
      throw Error(ErrorCode::kNotFound, "cannot read {}: {}", name_,
                  std::generic_category().message(errno));
    }
    // It is read twice.
    if (!std::filesystem::is_regular_file(file))
      throw Error(ErrorCode::kInvalidArgument, "{} is not a plain file", name_);
    ReadHeading();
  }

  const LogHeading& heading() const { return heading_; }

  // Nothing at the end.
  std::optional<LoggedBatch> Next() {
    if (sequence_ == heading_.last) {
      if (NextLine())
        throw Wrong(fmt::format("the heading says that {} is the last edit", sequence_));
      return std::nullopt;
    }
    const v1::LogRecord first = NextRecord();
    const bool for_another = !first.made_by().empty();
    LoggedBatch logged{first.sequence(), for_another ? first.made_by() : first.author(),
                       first.time_ms()};
    logged.batch.set_edit_id(first.edit_id());
    if (for_another) logged.batch.set_player(first.author());
    size_t bytes = 0;
    for (v1::LogRecord record = first;; record = NextRecord()) {
      if (record.batch_first() != first.sequence() || record.batch_last() != first.batch_last() ||
          record.batch_last() < sequence_ || record.batch_last() > heading_.last ||
          record.author() != first.author() || record.edit_id() != first.edit_id())
        throw Wrong("its batch_first, batch_last, author or edit_id does not fit its batch");
      // The ids that the server picked were no part of the batch that it measured.
      bytes += record.edit().ByteSizeLong();
      if (bytes > 2 * kMaxBatchBytes || logged.batch.edits_size() == kMaxBatchEdits)
        throw Wrong("its batch is larger than any that a server takes", ErrorCode::kTooLarge);
      logged.batch.add_edits()->Swap(record.mutable_edit());
      if (sequence_ == first.batch_last()) return logged;
    }
  }

  Error Wrong(std::string_view cause, ErrorCode code = ErrorCode::kInvalidArgument) const {
    return {code, "{}, line {}: {}", name_, number_, cause};
  }

 private:
  // Skips blank lines, and gives false at the end.
  bool NextLine() {
    std::streambuf& bytes = *input_.rdbuf();
    do {
      if (bytes.sgetc() == EOF) return false;
      ++number_;
      line_.clear();
      for (int byte = bytes.sbumpc(); byte != EOF && byte != '\n'; byte = bytes.sbumpc()) {
        if (line_.size() == kMaxLineBytes)
          throw Wrong(fmt::format("it is over {} bytes long", kMaxLineBytes), ErrorCode::kTooLarge);
        line_ += static_cast<char>(byte);
      }
      if (number_ == 1 && line_.starts_with("\xEF\xBB\xBF")) line_.erase(0, 3);
    } while (line_.find_first_not_of(" \t\r") == std::string::npos);
    return true;
  }

  void Parse(const std::string& json, pb::Message& message) const {
    const auto status = pb::util::JsonStringToMessage(json, &message);
    if (!status.ok()) throw Wrong("it is not what an export holds: " + Quoted(status.ToString()));
  }

  void ReadHeading() {
    pb::Struct heading;
    if (!NextLine() || !pb::util::JsonStringToMessage(line_, &heading).ok() ||
        !heading.fields().contains("farfield_log")) {
      throw Error(ErrorCode::kInvalidArgument,
                  "{} does not start as farfield log export writes it: with a line of JSON, in "
                  "UTF-8, that has \"farfield_log\"",
                  name_);
    }
    auto& fields = *heading.mutable_fields();
    if (fields["farfield_log"].number_value() != kLogFormat)
      throw Wrong("it is in a format that this Farfield does not read", ErrorCode::kUnsupported);
    const auto sequence = [&](const std::string& key) {
      const std::string& text = fields[key].string_value();
      uint64_t value = 0;
      const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
      if (result.ec != std::errc() || result.ptr != text.data() + text.size())
        throw Wrong(fmt::format("\"{}\" must be a sequence number, in quotes", key));
      return value;
    };
    sequence_ = heading_.after = sequence("after");
    heading_.last = sequence("last");
    if (!fields["settings"].has_struct_value()) throw Wrong("it lacks the world's \"settings\"");
    v1::StoredSettings settings;
    Parse(ToJson(fields["settings"].struct_value()), settings);
    heading_.settings = StableBytes(settings);
  }

  v1::LogRecord NextRecord() {
    if (!NextLine()) {
      throw Wrong(fmt::format("the file is cut short: it ends at edit {}, and should at edit {}",
                              sequence_, heading_.last));
    }
    v1::LogRecord record;
    Parse(line_, record);
    if (record.sequence() != ++sequence_)
      throw Wrong(
          fmt::format("this is edit {}, where edit {} is due", record.sequence(), sequence_));
    return record;
  }

  std::string name_;
  std::ifstream input_;
  std::string line_;
  uint64_t number_ = 0;
  LogHeading heading_;
  // Of the last record that was read.
  uint64_t sequence_ = 0;
};

}  // namespace

void ExportLog(const EditReader& world, uint64_t after,
               const std::function<void(std::string_view text)>& write) {
  world.Inspect([&](Sql& db) {
    const uint64_t head = tables::Head(db);
    if (after > head)
      throw Error(ErrorCode::kInvalidArgument, "the log ends at edit {}, before {}", head, after);
    for (const v1::LogPage first = tables::ReadLog(db, after, 1);
         const v1::LogRecord& record : first.records()) {
      if (record.batch_first() == record.sequence()) break;
      throw Error(ErrorCode::kInvalidArgument, "edit {} is inside a batch: start after {} or {}",
                  after, record.batch_first() - 1, record.batch_last());
    }
    write(fmt::format(R"({{"farfield_log":{},"after":"{}","last":"{}","settings":{}}})", kLogFormat,
                      after, head, ToJson(ParsedSettings(world.World().settings))) +
          '\n');
    while (after < head) {
      const v1::LogPage page = tables::ReadLog(db, after, kPageBytes);
      if (page.records().empty()) throw db.Damaged("the end of its log cannot be read");
      std::string text;
      for (const v1::LogRecord& record : page.records()) text.append(ToJson(record)) += '\n';
      write(text);
      after += page.records_size();
    }
  });
}

LogHeading CheckLogFile(const std::filesystem::path& file) {
  LogReader reader(file);
  while (reader.Next()) {
  }
  return reader.heading();
}

LogImport ImportLog(const std::filesystem::path& file, EditStore& store,
                    const Generated& generated) {
  LogReader reader(file);
  if (reader.heading().settings != StableBytes(ParsedSettings(store.World().settings))) {
    throw reader.Wrong("these edits are from a world with another seed or other settings",
                       ErrorCode::kConflict);
  }
  LogImport done;
  for (std::optional<LoggedBatch> logged = reader.Next(); logged;) {
    const std::unique_ptr<EditTransaction> transaction = store.Begin();
    const uint64_t kept = transaction->Head();
    for (uint64_t edits = 0; logged && edits < kEditsInCommit; logged = reader.Next()) {
      const uint64_t count = logged->batch.edits_size();
      try {
        const bool added = ReplayBatch(generated, *transaction, std::move(*logged));
        (added ? done.added_edits : done.present_edits) += count;
      } catch (const Error& error) {
        throw reader.Wrong(fmt::format("{}; the world stays at edit {}", error.what(), kept),
                           error.code());
      }
      edits += count;
    }
    transaction->Commit();
  }
  return done;
}

}  // namespace farfield
