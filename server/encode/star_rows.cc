#include "encode/star_rows.h"

#include <algorithm>

#include "encode/fields.h"
#include "encode/packed_stars.h"

namespace farfield {
namespace {

void AddRealms(const GameTables& tables, std::span<const int32_t> realms, StarRows& rows) {
  if (std::ranges::count(realms, realms[0]) == std::ssize(realms)) {
    if (realms[0] != Realms::kNone) rows.realm_names.push_back(tables.realms[realms[0]].name);
    return;
  }
  // By the realm, from none: 1 more than its place among the names.
  std::array<uint16_t, kMostRules + 1> places{};
  rows.realm.resize(realms.size());
  for (size_t row = 0; row < realms.size(); ++row) {
    const int32_t realm = realms[row];
    uint16_t& place = places[realm + 1];
    if (place == 0) {
      rows.realm_names.push_back(realm == Realms::kNone ? std::string_view()
                                                        : tables.realms[realm].name);
      place = static_cast<uint16_t>(rows.realm_names.size());
    }
    rows.realm[row] = place - 1;
  }
}

}  // namespace

StarRows::StarRows(const Generator& generator, const StarBatch& batch, const StarMarks& marks,
                   size_t first, bool with_names) {
  const size_t count = std::min(batch.count - first, kMessageStars);
  if (count == 0) return;
  const auto part = [&](const auto& column) { return std::span(&column[first], count); };
  x = part(batch.steps[0]);
  y = part(batch.steps[1]);
  z = part(batch.steps[2]);
  spectral_type = part(batch.type);
  temperature_k = part(batch.temperature_k);
  luminosity_step = part(batch.luminosity_step);
  traits.resize(count);
  // The wire tells only population I from II.
  std::ranges::transform(part(batch.traits), traits.begin(),
                         [](uint32_t all) { return (all & 3) | (all >> 2 == kOld ? 4 : 0); });
  for (size_t row = first; with_names && row < first + count; ++row)
    names.push_back(generator.names().StarName(batch[row]));
  const GameTables& tables = generator.game().tables();
  if (!tables.realms.empty()) AddRealms(tables, part(marks.realms), *this);
  for (size_t trait = 0; trait < marks.traits.size(); ++trait) {
    const auto from = std::ranges::lower_bound(marks.traits[trait], first);
    const auto to = std::ranges::lower_bound(marks.traits[trait], first + count);
    if (from == to) continue;
    for (uint32_t& row :
         with_trait.emplace_back(tables.traits[trait].name, std::vector(from, to)).second)
      row -= first;
  }
}

std::string StarRows::Encode(StarCoding coding) const {
  enum { kFirstColumn = 1, kName = 8, kRealmNames, kRealm, kWithTrait, kPackedRows, kPacked };
  FieldWriter message;
  const std::array columns{
      x, y, z, spectral_type, temperature_k, luminosity_step, std::span(traits)};
  for (int i = 0; coding == StarCoding::kPlain && i < std::ssize(columns); ++i)
    message.Packed(kFirstColumn + i, columns[i]);
  for (const std::string& name : names) message.Present(kName, name);
  for (const std::string_view name : realm_names) message.Present(kRealmNames, name);
  message.Packed(kRealm, realm);
  for (const auto& [name, rows] : with_trait) {
    FieldWriter trait;
    trait.Text(1, name);
    trait.Packed(2, rows);
    message.Present(kWithTrait, trait.Take());
  }
  if (coding == StarCoding::kPacked) {
    message.Whole(kPackedRows, x.size());
    message.Text(kPacked, PackColumns(columns));
  }
  return message.Take();
}

}  // namespace farfield
