#include "rules/outcome.h"

#include "rules/rule.h"

namespace clew::rules {

const Type& Outcome::describe() {
    static const Type type = plainRecord<Outcome>("Outcome", "Two results. When it is not done, nothing has changed.",
        {
            field("ok", &Outcome::ok, "Whether it was done."),
            field("reason", &Outcome::reason, "If not, one word for why."),
        },
        {}, Passing::Spread);
    return type;
}

} // namespace clew::rules
