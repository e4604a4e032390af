#include "generate/galaxy/survey_field.h"

#include <algorithm>

#include "generate/scatter/interference.h"

namespace farfield {
namespace {

// Whether it has so many features that it is better split before they are looked at.
bool IsCrowded(const Field& field, const Box& block) {
  constexpr size_t kMostFeatures = 200;
  const Vec3 size = block.SizeLy();
  return field.features().size() > kMostFeatures &&
         std::min(size[0], size[1]) > kMaxFeatureRadiusLy;
}

}  // namespace

SurveyField SurveyField::Within(const Box& block) const {
  const bool cut = shell_ && !shell_->Holds(block);
  const Box part = cut ? scatter_->OnLattice(shell_->Clip(block)) : block;
  SurveyField local(*scatter_, part.Empty() ? field_ : field_.Narrowed(part),
                    cut ? shell_ : std::nullopt);
  local.block_ = part;
  if (const Galaxy* galaxy = local.field_.galaxy();
      galaxy && !part.Empty() && !IsCrowded(local.field_, part)) {
    const int step_log2_ly = scatter_->step_log2_ly();
    local.ceilings_.emplace(*galaxy, local.field_.features(), field_.shares(), field_.cap(), part,
                            step_log2_ly, PairRule(scatter_->rules(), step_log2_ly).margin);
  }
  return local;
}

double SurveyField::ceiling() const {
  if (ceilings_) return ceilings_->peak();
  return field_.galaxy() ? field_.cap() : field_.range().high;
}

DensityRange SurveyField::range() const {
  if (block_.Empty()) return {};
  if (ceilings_) return ceilings_->Work();
  // So loose a range has a wide or crowded block split.
  DensityRange range{field_.range().low, ceiling()};
  range.layered = range.low < range.high;
  // Where candidates are even and have few neighbours, thinner margins repay a larger block.
  constexpr double kEvenWork = 0.65;
  if (!range.layered && range.high < field_.cap() / 2) range.low = range.high *= kEvenWork;
  return range;
}

void SurveyField::Cover(float density, int32_t reach, std::vector<Patch>& patches) const {
  if (ceilings_) return ceilings_->Cover(density, reach, patches);
  patches.push_back({{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}});
}

void SurveyField::Thin(const RankLimit& limit, int32_t reach, Points& candidates) const {
  if (shell_) KeepNear(*shell_, reach, candidates);
  // Only a feature changes so fast that a shorter reach gives much lower ceilings.
  if (ceilings_ && (reach > 0 || ceilings_->has_features()))
    ceilings_->Thin(limit, reach, candidates);
}

}  // namespace farfield
