#pragma once

// What was generated in a chunk, as the stream's messages. The server sends these bytes, and a
// client that generates for itself makes the same.

#include "encode/given.h"
#include "encode/star_rows.h"
#include "generate/ground_sites.h"

namespace farfield {

// The fields of ServerMessage.
enum ServerField {
  kRequestIdField = 1,
  kContentField = 3,
  kStateField,
  kDropField = 6,
  kCompleteField = 8
};

struct EncodedContent {
  // Equal only for the same messages.
  uint64_t Digest() const;

  // ServerMessages that hold a ChunkContent. An empty chunk has none.
  std::vector<std::string> messages;
  size_t stars = 0;
  size_t systems = 0;
  size_t space_sites = 0;
};

// Generate.check, from 0, after one more chunk.
uint32_t NextCheck(uint32_t check, uint64_t digest);

std::string EncodeKey(uint32_t tier, const Cell& cell);
std::string EncodeObject(const GeneratedObject& object, Hidden hidden);
EncodedContent EncodeSpaceChunk(const Generator& generator, uint32_t tier, const Cell& cell,
                                bool with_names, Hidden hidden,
                                StarCoding coding = StarCoding::kPlain);

// In brief.
std::string EncodeSettlement(const surface::Site& settlement, std::string_view planet_id);
// The cell's z is the surface's id.
EncodedContent EncodeGroundChunk(const surface::Planet& planet, std::string_view planet_id,
                                 const GroundSites& sites, const Cell& cell, Hidden hidden);

}  // namespace farfield
