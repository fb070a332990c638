#include "web/page.h"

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
    if (size < 0) raise("{}", answer);
    return answer;
}

std::vector<std::string> PageStore::keys() {
    const std::string lines = askPage("list").value_or("");
    const std::vector<std::string_view> names = splitWords(lines, "\n");
    return {names.begin(), names.end()};
}

u64 PageStore::revision() { return static_cast<u64>(parseNumber(askPage("revision").value_or("")).value_or(0)); }

std::vector<Text> PageStore::takeProblems() {
    const std::optional<std::string> problem = askPage("problem");
    return problem ? std::vector{sentence(*problem)} : std::vector<Text>();
}

} // namespace clew
