#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace farfield {

// Runs `check` once for each instruction set that this processor and this build share.
template <typename Check>
void OnEveryTarget(const Check& check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace farfield
