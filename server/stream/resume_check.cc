#include "stream/resume_check.h"

#include "store/tables.h"
#include "stream/session.h"

namespace farfield {

ResumeCheck::ResumeCheck(Hub& hub, const HistoryMark& head, const v1::Resume& resume)
    : hub_(hub), mark_{resume.known_sequence(), resume.known_time_ms()} {
  if (mark_.sequence == 0) {
    finding_ = {.proven = hub.unbroken_until()};
  } else if (mark_ == head) {
    finding_ = {.proven = std::max(mark_.sequence, hub.unbroken_until())};
  }
}

std::optional<ResumeCheck::Finding> ResumeCheck::Find(const Session& session) {
  if (finding_ || std::exchange(asked_, true)) return finding_;
  hub_.runtime().Work(
      Lane::kQuery, session.account(), [&hub = hub_, mark = mark_, id = session.id()] {
        Finding finding{.proven = hub.unbroken_until()};
        try {
          std::optional<bool> own;
          hub.world().edits()->Inspect([&](Sql& db) { own = tables::IsOwnMark(db, mark); });
          finding.foreign = own == false;
          if (own == true) finding.proven = std::max(finding.proven, mark.sequence);
        } catch (const Error&) {
          // Sending the states again is right whatever the answer would have been.
        }
        hub.ReturnTo(id, [finding](Session& asker) { asker.view_sender().Checked(finding); });
      });
  return std::nullopt;
}

}  // namespace farfield
