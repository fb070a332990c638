#include "core/describe/any.h"

#include "core/describe.h"

namespace clew {

Any::Any(const Type& type) : type_(&type), data_(operator new(type.size, std::align_val_t{type.alignment})) {
    type.construct(data_);
}

Any::~Any() {
    if (!type_) return;
    type_->destroy(data_);
    operator delete(data_, std::align_val_t{type_->alignment});
}

Any& Any::operator=(const Any& other) {
    if (this == &other) return *this;
    if (type_ != other.type_) *this = other ? Any(*other.type_) : Any();
    if (type_) type_->assign(data_, other.data_);
    return *this;
}

const Type& Any::describe() {
    static const Type type = detail::basics<Any>("object", "", Form::Any);
    return type;
}

} // namespace clew
