#include "stream/answers.h"

#include <algorithm>

#include "access/metered.h"
#include "access/visibility.h"
#include "store/tables.h"
#include "stream/session.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr size_t kLogPageBytes = size_t{256} << 10;

}  // namespace

void CheckEpoch(const World& world, std::string_view epoch) {
  if (epoch.empty() || epoch == world.info().history_epoch()) return;
  throw Error(ErrorCode::kConflict,
              "the epoch {} is not this world's, so its sequence numbers mean nothing here",
              Quoted(epoch));
}

void CheckPlaceInLog(const World& world, const HistoryMark& after) {
  std::optional<bool> own;
  if (after.time_ms != 0)
    world.edits()->Inspect([&](Sql& db) { own = tables::IsOwnMark(db, after); });
  if (own == false) {
    throw Error(ErrorCode::kConflict,
                "this world has no edit {} of the time {}: it has been put back, and that is from "
                "another history",
                after.sequence, after.time_ms);
  }
  if (const uint64_t head = world.head(); after.sequence > head) {
    throw Error(ErrorCode::kOutOfRange, "there is no edit {}: the newest is {}", after.sequence,
                head);
  }
}

std::string_view KindOf(int number) {
  const auto* body = v1::ClientMessage::descriptor()->FindFieldByNumber(number);
  return body && body->containing_oneof() ? std::string_view(body->name()) : std::string_view();
}

void Answers::Ask(v1::ClientMessage question, Hold hold) {
  const auto is_query = [](const auto& task) {
    return task && !task->cancelled && !task->question.has_follow();
  };
  const uint32_t limit = hub_.limits().open_queries;
  if (std::ranges::count_if(tasks_, is_query) + (is_query(at_work_) ? 1 : 0) >= limit) {
    throw Error(ErrorCode::kBusy, "{} queries await their answers, which is the limit", limit);
  }
  tasks_.push_back(
      std::make_shared<Task>(Task{std::move(hold), std::move(question), session_.access()}));
}

void Answers::Follow(uint64_t request_id, const v1::Follow& follow) {
  CheckEpoch(hub_.world(), follow.history_epoch());
  End([](const Task& task) { return task.question.has_follow(); });
  Task& task = *tasks_.emplace_back(std::make_shared<Task>(Task{Hold(session_.account())}));
  task.question.set_request_id(request_id);
  task.question.mutable_follow();
  task.access = session_.access();
  task.after = follow.after_sequence();
  task.after_time_ms = follow.after_time_ms();
  task.checked = task.after <= shard_.news().head() && task.after_time_ms == 0;
}

void Answers::End(const std::function<bool(const Task&)>& ends) {
  if (at_work_ && !at_work_->cancelled && ends(*at_work_)) at_work_->cancelled = true;
  for (std::shared_ptr<Task>& task : std::exchange(tasks_, {})) {
    if (!ends(*task)) {
      tasks_.push_back(std::move(task));
    } else if (task->query) {
      hub_.Discard(session_.account(), std::move(task));
    }
  }
}

void Answers::Renewed(const Access& before) {
  const Access& access = session_.access();
  End([&](const Task& task) {
    try {
      access.Require(KindOf(task.question.body_case()));
      if (access.SeesAs(before)) return false;
      throw Error(ErrorCode::kBusy, "the new token sees other things: ask again");
    } catch (const Error& error) {
      session_.Refuse(task.question.request_id(), ToProto(error));
      return true;
    }
  });
}

void Answers::Cancel(uint64_t request_id) {
  End([&](const Task& task) { return task.question.request_id() == request_id; });
}

void Answers::CheckStall(std::chrono::steady_clock::time_point now) {
  if (at_work_ || outbox_.has_room() || now < last_page_ + hub_.limits().stall_timeout) return;
  End([&](const Task& task) {
    if (!task.query) return false;
    session_.Refuse(task.question.request_id(),
                    ToProto(Error(ErrorCode::kTimeout,
                                  "the rest of the answer has waited too long for credit")));
    return true;
  });
}

void Answers::Pump() {
  if (at_work_ || tasks_.empty() || !outbox_.has_room()) return;
  const auto next = std::ranges::find_if(tasks_, [&](const auto& task) {
    return !task->question.has_follow() || !task->checked || task->after < shard_.news().head();
  });
  if (next == tasks_.end()) return shard_.news().AwaitEdit(session_.id());
  at_work_ = *next;
  tasks_.erase(next);
  hub_.runtime().Work(
      Lane::kQuery, session_.account(),
      [&hub = hub_, id = session_.id(), held = std::weak_ptr(at_work_)] {
        const std::shared_ptr<Task> task = held.lock();
        if (!task) return;  // the client has gone
        hub.ReturnTo(id, [task = task, page = MakePage(hub, *task)](Session& session) mutable {
          session.answers().Finish(std::move(task), page);
        });
      });
}

Answers::Page Answers::MakePage(const Hub& hub, Task& task) {
  const Metered metered(task.hold, "the query");
  v1::ServerMessage answer;
  answer.set_request_id(task.question.request_id());
  Page page{.more = true};
  try {
    if (!std::exchange(task.checked, true)) {
      CheckPlaceInLog(hub.world(), {task.after, task.after_time_ms});
      return page;
    }
    if (task.question.has_follow()) {
      *answer.mutable_log_page() = hub.world().edits()->ReadLog(task.after, kLogPageBytes);
      task.after += answer.log_page().records_size();
    } else {
      if (!task.query)
        task.query = StartQuery(hub.world(), task.question, hub.ScopeOf(task.access));
      page.more = task.query->Next(answer);
      Redact(task.access, answer);
      Meter::Expect(answer.ByteSizeLong());
    }
  } catch (const std::exception& error) {
    *answer.mutable_error() = ErrorFor(task.access, ToProto(error));
    page = {.refusal = answer.error().code()};
  }
  if (!page.more) task.query.reset();
  page.frame = Encode(answer);
  return page;
}

void Answers::Finish(std::shared_ptr<Task> task, const Page& page) {
  at_work_ = nullptr;
  last_page_ = std::chrono::steady_clock::now();
  // The outbox pays for the frame from here on.
  const size_t frame_bytes = page.frame ? page.frame->capacity() : 0;
  task->hold.Force(task->hold.bytes() - std::min(task->hold.bytes(), frame_bytes));
  if (!task->cancelled) {
    if (page.frame) outbox_.Send(page.frame);
    if (page.refusal != v1::ERROR_CODE_UNSPECIFIED) shard_.totals().refusals.at(page.refusal).Add();
    if (page.more) tasks_.push_back(task);
  } else if (task->query) {
    hub_.Discard(session_.account(), std::move(task));
  }
  Pump();
}

void Answers::Stop() {
  End([](const Task& /*task*/) { return true; });
  shard_.news().StopAwaiting(session_.id());
}

}  // namespace farfield
