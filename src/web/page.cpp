#include "web/page.h"

#include "core/base64.h"
#include "core/strings.h"

// bridge.js has these.
extern "C" {
/// The size of the answer; -1 for none; or, for an error, -2 less the size of its message.
int clewAsk(const char* verb, const char* key, const char* bytes, size_t size);
void clewTakeAnswer(char* to);
}

namespace clew {

std::optional<std::string> askPage(const char* verb, const std::string& key, std::string_view bytes) {
    const int size = clewAsk(verb, key.c_str(), bytes.data(), bytes.size());
    if (size == -1) return std::nullopt;
    std::string answer(size < 0 ? -2 - size : size, '\0');
    clewTakeAnswer(answer.data());
    if (size < 0) refuse("{}", answer);
    return answer;
}

std::optional<std::string> PageStore::read(const std::string& key, size_t most) {
    const std::optional<std::string> text = askPage("read", prefix_ + key);
    if (!text) return std::nullopt;
    return fromBase64(std::string_view(*text).substr(0, most < text->size() ? (most + 2) / 3 * 4 : most));
}

void PageStore::write(const std::string& key, std::string_view bytes) {
    askPage("write", prefix_ + key, toBase64(bytes));
}

std::vector<std::string> PageStore::keys() {
    const std::string lines = askPage("list", prefix_).value_or("");
    const std::vector<std::string_view> names = splitWords(lines, "\n");
    return {names.begin(), names.end()};
}

} // namespace clew
