#pragma once

// Long lists, a page at a time. Each list has an order that edits do not disturb, and a token says
// where in it the last page ended, so the server keeps nothing between pages. An object that keeps
// its place is listed exactly once, whatever is created, changed or destroyed meanwhile.

#include "farfield/v1/http.pb.h"
#include "farfield/v1/stream.pb.h"
#include "world/scope.h"

namespace farfield {

// These throw as StartQuery does, and for a token of another query or another world.
v1::StarsAnswer PageOfStars(const World& world, v1::StarsQuery query, const v1::Paging& paging,
                            const Scope& scope);
v1::SystemsAnswer PageOfSystems(const World& world, const v1::ScanQuery& query, v1::Paging paging,
                                const Scope& scope);
v1::SettlementsAnswer PageOfSettlements(const World& world, const v1::SettlementsQuery& query,
                                        const v1::Paging& paging);
v1::ObjectsAnswer PageOfList(const World& world, v1::ListQuery query, const v1::Paging& paging,
                             const Scope& scope);
// For any other question that ObjectLists answer. The order is by magnitude if there is one, then
// by distance if there is one, then by id.
v1::ObjectsAnswer PageOfObjects(const World& world, const v1::ClientMessage& question,
                                const v1::Paging& paging, const Scope& scope);

}  // namespace farfield
