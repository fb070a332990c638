#include "draw/draw_list.h"

#include "core/describe.h"

namespace clew {

const Type& describe(Blend /*tag*/) {
    static const Type type = choice<Blend>(
        "Blend", "How a picture mixes with what is behind it.", {"normal", "add", "multiply"});
    return type;
}

} // namespace clew
