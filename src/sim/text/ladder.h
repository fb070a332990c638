#pragma once

namespace clew {

class Api;

/// Gives scripts the Ladder, which answers each repeated attempt with its next line.
void declareLadder(Api& api);

} // namespace clew
