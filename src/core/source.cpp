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

Diagnostic Locator::problem(size_t offset, std::string message) {
    const std::string_view text = source_.text;
    const size_t start = text.substr(0, offset).rfind('\n') + 1;
    const auto [from, to] = std::minmax(start, lineStart_);
    linesBefore_ += (start > lineStart_ ? 1 : -1) * std::ranges::count(text.substr(from, to - from), '\n');
    lineStart_ = start;
    Diagnostic made = Diagnostic::at(source_.name, text.substr(start), offset - start, std::move(message));
    made.line += static_cast<u32>(linesBefore_);
    return made;
}

} // namespace clew
