#include "core/source.h"

#include "core/strings.h"

namespace clew {

Result<Source> Source::fromBytes(std::string_view name, std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    Source source{.name = std::string(name)};
    source.text.reserve(bytes.size());
    for (size_t i = 0; i < bytes.size(); ++i) {
        if (bytes.substr(i, 2) != "\r\n") source.text += bytes[i] == '\r' ? '\n' : bytes[i];
    }
    if (const size_t bad = findNonText(source.text); bad != std::string_view::npos) {
        const auto byte = static_cast<u8>(source.text[bad]);
        // UTF-16 is full of zeros.
        if (byte > 0 && byte < ' ')
            return source.problem(
                bad, fmt::format("this is not plain text: it has the control character 0x{:02X}", byte));
        return source.problem(
            bad, fmt::format("this is not UTF-8 text (found the byte 0x{:02X}); save the file as UTF-8", byte));
    }
    return source;
}

} // namespace clew
