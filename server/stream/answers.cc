#include "stream/answers.h"

#include <algorithm>

#include "stream/session.h"
#include "stream/sight.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr size_t kLogPageBytes = size_t{256} << 10;
constexpr size_t kMaxQueryBytes = size_t{64} << 10;

}  // namespace

void CheckPlaceInLog(const World& world, uint64_t after_sequence, std::string_view epoch) {
  if (!epoch.empty() && epoch != world.info().history_epoch()) {
    throw Error(ErrorCode::kConflict,
                "the epoch {} is not this world's, so its sequence numbers mean nothing here",
                Quoted(epoch));
  }
  if (const uint64_t head = world.head(); after_sequence > head) {
    throw Error(ErrorCode::kOutOfRange, "there is no edit {}: the newest is {}", after_sequence,
                head);
  }
}

std::string_view KindOf(const v1::ClientMessage& message) {
  const auto* body = v1::ClientMessage::descriptor()->FindFieldByNumber(message.body_case());
  return body ? std::string_view(body->name()) : std::string_view();
}

void Answers::Ask(v1::ClientMessage question) {
  if (question.ByteSizeLong() > kMaxQueryBytes) {
    throw Error(ErrorCode::kTooLarge, "a query may take at most {} bytes", kMaxQueryBytes);
  }
  const auto is_query = [](const auto& task) {
    return task && !task->cancelled && !task->question.has_follow();
  };
  const uint32_t limit = hub_.limits().open_queries;
  if (std::ranges::count_if(tasks_, is_query) + (is_query(at_work_) ? 1 : 0) >= limit) {
    throw Error(ErrorCode::kBusy, "{} queries await their answers, which is the limit", limit);
  }
  tasks_.push_back(std::make_shared<Task>(Task{std::move(question), session_.access()}));
}

void Answers::Follow(uint64_t request_id, const v1::Follow& follow) {
  CheckPlaceInLog(hub_.world(), follow.after_sequence(), follow.history_epoch());
  if (at_work_ && at_work_->question.has_follow()) at_work_->cancelled = true;
  std::erase_if(tasks_, [](const auto& task) { return task->question.has_follow(); });
  Task& task = *tasks_.emplace_back(std::make_shared<Task>());
  task.question.set_request_id(request_id);
  task.question.mutable_follow();
  task.access = session_.access();
  task.after = follow.after_sequence();
}

void Answers::Renewed(const Access& before) {
  const Access& access = session_.access();
  std::deque<std::shared_ptr<Task>> open = tasks_;
  if (at_work_ && !at_work_->cancelled) open.push_back(at_work_);
  for (const std::shared_ptr<Task>& task : open) {
    try {
      access.Require(KindOf(task->question));
      if (access.admin() != before.admin() || access.region != before.region)
        throw Error(ErrorCode::kBusy, "the new token sees other things: ask again");
    } catch (const Error& error) {
      task->cancelled = true;
      session_.Refuse(task->question.request_id(), ToProto(error));
    }
  }
  std::erase_if(tasks_, [](const auto& task) { return task->cancelled; });
}

void Answers::Cancel(uint64_t request_id) {
  if (at_work_ && at_work_->question.request_id() == request_id) at_work_->cancelled = true;
  std::erase_if(tasks_,
                [&](const auto& task) { return task->question.request_id() == request_id; });
}

void Answers::Pump() {
  if (at_work_ || tasks_.empty() || !outbox_.has_room()) return;
  const auto next = std::ranges::find_if(tasks_, [&](const auto& task) {
    return !task->question.has_follow() || task->after < hub_.head();
  });
  if (next == tasks_.end()) {
    if (!std::exchange(awaits_edit_, true)) hub_.AwaitEdit(session_.id());
    return;
  }
  at_work_ = *next;
  tasks_.erase(next);
  hub_.runtime().query([&hub = hub_, id = session_.id(), held = std::weak_ptr(at_work_)] {
    const std::shared_ptr<Task> task = held.lock();
    if (!task) return;  // the client has gone
    v1::ServerMessage page;
    page.set_request_id(task->question.request_id());
    const bool more = MakePage(hub, *task, page);
    hub.runtime().post([&hub, id, task, frame = Encode(page), more, code = page.error().code()] {
      if (Session* session = hub.Find(id)) session->answers().Finish(task, frame, more, code);
    });
  });
}

bool Answers::MakePage(const Hub& hub, Task& task, v1::ServerMessage& page) {
  try {
    if (task.question.has_follow()) {
      *page.mutable_log_page() = hub.world().edits()->ReadLog(task.after, kLogPageBytes);
      task.after += page.log_page().records_size();
      return true;
    }
    if (!task.query) task.query = StartQuery(hub.world(), task.question, hub.ScopeOf(task.access));
    const bool more = task.query->Next(page);
    Redact(task.access, page);
    return more;
  } catch (const std::exception& error) {
    *page.mutable_error() = ToProto(error);
    return false;
  }
}

void Answers::Finish(const std::shared_ptr<Task>& task, Frame page, bool more,
                     v1::ErrorCode refusal) {
  at_work_ = nullptr;
  if (!task->cancelled) {
    outbox_.Send(std::move(page));
    if (refusal != v1::ERROR_CODE_UNSPECIFIED) ++hub_.totals().refusals.at(refusal);
    if (more) tasks_.push_back(task);
  }
  Pump();
}

void Answers::Wake() {
  awaits_edit_ = false;
  Pump();
}

void Answers::Stop() {
  if (at_work_) at_work_->cancelled = true;
  tasks_.clear();
}

}  // namespace farfield
