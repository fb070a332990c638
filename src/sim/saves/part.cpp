#include "sim/saves/part.h"

#include "core/bytes/compression.h"
#include "core/bytes/hash.h"

namespace clew {

SharedPart::SharedPart(std::string_view compressed) : packed_{std::string(compressed), hashBytes(compressed)} {}

const SharedPart::Packed& SharedPart::packed() const {
    const std::scoped_lock lock(mutex_);
    if (make_) {
        packed_.bytes = compressPart(make_());
        packed_.id = hashBytes(packed_.bytes);
        make_ = nullptr;
    }
    return packed_;
}

std::string compressPart(std::string_view bytes) {
    if (bytes.size() > unpackedLimit)
        raise("this game is larger than the {} GiB that a save can hold", unpackedLimit >> 30);
    return compress(bytes);
}

} // namespace clew
