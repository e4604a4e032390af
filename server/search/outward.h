#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "generate/galaxy/star_field.h"
#include "search/budget.h"

namespace farfield {

// Hands out the whole world in boxes that do not overlap, the nearest to a point first.
class Outward {
 public:
  enum class Verdict { kEmpty, kTooLarge, kFits };
  using Judge = std::function<Verdict(const Box&)>;

  // The first box reaches `first_ly` each way, and each shell round it twice as far as the last.
  // Boxes are halved until they fit.
  Outward(const StarField& stars, const Position& centre, double first_ly, Judge judge);

  // The nearest box that is left, unless it is farther than `within_ly`.
  std::optional<Box> Next(double within_ly);

 private:
  struct Part {
    double distance_ly;
    Box box;

    // For a heap with the nearest on top.
    bool operator<(const Part& other) const;
  };

  void Add(const Box& box);
  void AddShell();

  Position centre_;
  Judge judge_;
  Box world_;
  // All that is within this of the centre along each axis has been added.
  double reached_ly_;
  std::vector<Part> waiting_;
};

// Whether a box suits StarField::Generate, with no more than about `most_stars` outside clusters.
Outward::Verdict FitStars(const StarField& stars, const Box& box, int min_luminosity_step,
                          double most_stars, Budget& budget);

// Generates the stars in such a box, and pays for them.
void GenerateWithin(const StarField& stars, const Box& box, LuminosityRange range, Budget& budget,
                    StarBatch& batch);

// Where a batch's stars are from one point, without the cost of making each a Star.
class Offsets {
 public:
  Offsets(const StarBatch& batch, const Position& from)
      : batch_(batch),
        origin_(batch.origin - from),
        step_ly_(ToLy(PowerOfTwoLy(batch.step_log2_ly))) {}

  Vec3 operator[](size_t row) const {
    return {origin_[0] + batch_.steps[0][row] * step_ly_,
            origin_[1] + batch_.steps[1][row] * step_ly_,
            origin_[2] + batch_.steps[2][row] * step_ly_};
  }

 private:
  const StarBatch& batch_;
  Vec3 origin_;
  double step_ly_;
};

}  // namespace farfield
