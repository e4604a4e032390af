#include "encode/given.h"

namespace farfield {
namespace {

void AddDrawn(const std::vector<PropertyRule>& rules, uint64_t seed, Hidden hidden, bool all_hidden,
              Given& given) {
  for (const PropertyRule& rule : rules) {
    if (!rule.hidden || hidden == Hidden::kIncluded)
      given.properties.insert({rule.key, {rule.Draw(seed), all_hidden || rule.hidden}});
  }
}

std::string EncodeProperty(const Given::Property& property) {
  enum { kFlag = 1, kInteger, kNumber, kText, kVisibility = 6, kForBackend = 2 };
  FieldWriter message;
  const PropertyValue* value = &property.value;
  if (const auto* flag = std::get_if<bool>(value)) message.PresentFlag(kFlag, *flag);
  if (const auto* whole = std::get_if<int64_t>(value)) message.PresentSigned(kInteger, *whole);
  if (const auto* number = std::get_if<double>(value)) message.PresentNumber(kNumber, *number);
  if (const auto* text = std::get_if<std::string>(value)) message.Present(kText, *text);
  if (property.hidden) message.Whole(kVisibility, kForBackend);
  return message.Take();
}

}  // namespace

Given Given::To(const GeneratedObject& object, Hidden hidden) {
  if (object.site) return ToSite(*object.site, object.site_seed, hidden);
  Given given;
  for (const Gift& gift : object.gifts) given.Add(gift, hidden);
  return given;
}

Given Given::ToBody(const SystemExtras& extras, int body, Hidden hidden) {
  Given given;
  for (const Gift& gift : extras.gifts) {
    if (gift.body == body) given.Add(gift, hidden);
  }
  return given;
}

Given Given::ToSite(const SiteRule& rule, uint64_t seed, Hidden hidden) {
  Given given;
  AddDrawn(rule.properties, seed, hidden, /*all_hidden=*/false, given);
  return given;
}

void Given::Add(const Gift& gift, Hidden hidden) {
  const TraitRule& trait = *gift.trait;
  if (trait.hidden && hidden == Hidden::kLeftOut) return;
  if (trait.hidden) {
    properties.insert({trait.name, {true, /*hidden=*/true}});
  } else {
    traits.push_back(trait.name);
  }
  AddDrawn(trait.properties, gift.seed, hidden, trait.hidden, *this);
}

void Given::WriteProperties(int field, FieldWriter& message) const {
  for (const auto& [key, property] : properties)
    message.Present(field, Wrapped(1, key) + Wrapped(2, EncodeProperty(property)));
}

void Given::WriteTraits(int field, FieldWriter& message) const {
  for (const std::string_view trait : traits) message.Present(field, trait);
}

}  // namespace farfield
