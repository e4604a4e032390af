#pragma once

#include <optional>

#include "generate/galaxy/ceilings.h"
#include "generate/galaxy/field.h"
#include "generate/scatter/shell.h"
#include "generate/scatter/sieve.h"

namespace farfield {

// A Field, perhaps cut to a shell, as StarField::Survey narrows it. In each block it is the sieve.
class SurveyField final : public Sieve {
 public:
  // `scatter` must outlive it.
  SurveyField(const Scatter& scatter, Field field, const std::optional<Shell>& shell)
      : scatter_(&scatter), field_(std::move(field)), shell_(shell) {}

  // `block` must lie inside the last one, and on the lattice.
  SurveyField Within(const Box& block) const;
  // Of the work, rather than of the density: see Ceilings::Work.
  DensityRange range() const;

  // The part of the block that may hold something, and the most that the density is there.
  const Box& block() const { return block_; }
  double ceiling() const;
  const Field& field() const { return field_; }

  void Cover(float density, int32_t reach, std::vector<Patch>& patches) const override;
  // With no reach, it leaves only points that are in the shell.
  void Thin(const RankLimit& limit, int32_t reach, Points& candidates) const override;

 private:
  const Scatter* scatter_;
  Field field_;
  // Only while some of the block is outside it.
  std::optional<Shell> shell_;
  Box block_;
  // Only in a galaxy.
  std::optional<Ceilings> ceilings_;
};

}  // namespace farfield
