#pragma once

// Holds the stored objects and tiles against all that is derived from them. None of it needs the
// log.

#include "edits/generated.h"
#include "history/verdict.h"
#include "store/sql.h"

namespace farfield {

// Call it inside a snapshot, of a world in this format.
void CheckState(Sql& db, const Generated& generated, Verdict& verdict);

}  // namespace farfield
