// How a ViewSender comes by its surface, and by the next one when that changes.

#include <algorithm>

#include "stream/session.h"
#include "stream/view_sender.h"
#include "wire/convert.h"

namespace farfield {

bool ViewSender::FindGround() {
  if (!asked_->view.has_surface()) {
    ground_ = {};
    landing_.Forget();
    return true;
  }
  const Landing::Result* result =
      landing_.Find(asked_->view.surface().planet(), hub_.ScopeOf(session_.access()));
  if (!result) return false;
  if (!result->error) {
    ground_ = {result->found, result->description, result->recipe};
    return true;
  }
  // The surface is there still, and the client has no request to send again.
  if (const v1::ErrorCode code = result->error->code();
      asked_->again && (code == v1::ERROR_CODE_STORAGE || code == v1::ERROR_CODE_BUSY)) {
    session_.Close(FromProto(*result->error));
    return false;
  }
  session_.RefuseStanding(asked_->again ? 0 : asked_->request_id, *result->error);
  landing_.Forget();
  if (asked_->again) {
    asked_->view.clear_surface();
  } else {
    // The last view stands, though its own surface may have changed meanwhile.
    asked_.reset();
    LandAgain();
    return false;
  }
  return FindGround();
}

void ViewSender::LandAgain() {
  landing_.Forget();
  if (landed()) AskAgain();
  if (asked_ && asked_->view.has_surface())
    landing_.Find(asked_->view.surface().planet(), hub_.ScopeOf(session_.access()));
}

void ViewSender::Landed(Landing::Result result) {
  const bool outdated = landing_.Finish(std::move(result));
  MoveView();
  Pump();
  if (outdated) LandAgain();
}

void ViewSender::Resurface(const Resurfaced& resurfaced) {
  landing_.Outdate();
  if (!landed()) return landing_.Forget();
  if (resurfaced.all || asked_ ||
      std::ranges::binary_search(resurfaced.planets, ground_.found.record.planet))
    LandAgain();
}

}  // namespace farfield
