#pragma once

// One batch, from its arrival to its place in the log.

#include "edits/actor.h"
#include "edits/generated.h"
#include "store/transaction.h"

namespace farfield {

// A refusal is an outcome, and leaves the transaction as it was. An exception means that the
// transaction is lost.
EditOutcome ApplyBatch(const Generated& generated, EditTransaction& transaction, const Actor& actor,
                       v1::EditBatch batch, int64_t time_ms);

// Makes a batch from some world's log again, with its sequence numbers, author and time. One that
// is stored already is left alone, and gives false. Throws its refusal, which is kConflict if this
// world's log has something else there, or does not reach that far.
bool ReplayBatch(const Generated& generated, EditTransaction& transaction, LoggedBatch logged);

}  // namespace farfield
