#pragma once

// The checks on a batch that need no stored state.

#include <string_view>

#include "core/error.h"
#include "edits/actor.h"
#include "edits/generated.h"
#include "farfield/v1/edits.pb.h"

namespace farfield {

// Throws unless it is short enough, UTF-8, and free of control characters. `what` is for the
// message.
void CheckOptionalLabel(std::string_view what, std::string_view text, size_t max_bytes);

// Throws unless every field makes sense and is within its limit. Leaves the batch in the one form
// that the log stores: positions as FormatLy writes them, and no fields that the server ignores.
void ValidateAndNormalize(const Generated& generated, std::string_view author,
                          v1::EditBatch& batch);

// `error`, naming the edit that caused it if the batch has several.
Error BlameEdit(const v1::EditBatch& batch, int index, const Error& error);

// Runs a step for one edit, and blames that for a refusal.
void Blaming(const v1::EditBatch& batch, int index, const auto& step) {
  try {
    step();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kStorage) throw;
    throw BlameEdit(batch, index, error);
  }
}

// For a batch that is new to the log, before the above. It writes in what follows from its sender's
// role, and spectral types as they are meant. A replay then gives the same, whatever release made
// it.
void SpellOut(const Actor& actor, v1::EditBatch& batch);

}  // namespace farfield
