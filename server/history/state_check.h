#pragma once

// Holds the stored objects and tiles against all that is derived from them. None of it needs the
// log.

#include "edits/generated.h"
#include "edits/sql.h"
#include "edits/verdict.h"

namespace farfield {

// Call it inside a snapshot, of a world in this format.
void CheckState(Sql& db, const Generated& generated, Verdict& verdict);

}  // namespace farfield
