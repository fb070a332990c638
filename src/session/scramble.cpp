#include "session/scramble.h"

#include "core/bytes/base64.h"
#include "core/bytes/hash.h"

namespace clew {
namespace {

std::string xorWithKey(std::string bytes, std::string_view key) {
    if (key.empty()) raise("the key is empty");
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(bytes[i] ^ key[i % key.size()]);
    return bytes;
}

/// The key is part of it, so even "abab" fails for "ab".
std::string sealOf(std::string_view save, std::string_view key) {
    return fmt::format("{:016x}", hashBytes(save, hashBytes(key)));
}

} // namespace

std::string scramble(std::string_view bytes, std::string_view key) {
    return toBase64(xorWithKey(std::string(bytes), key));
}
std::string unscramble(std::string_view text, std::string_view key) { return xorWithKey(fromBase64(text), key); }
std::string exportSave(std::string_view save, std::string_view key) {
    return scramble(sealOf(save, key).append(save), key);
}

std::string importSave(std::string_view text, std::string_view key) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::string bytes;
    const bool decoded = !errorOf([&] { bytes = unscramble(text, key); });
    if (!decoded || bytes.size() < 16 || !bytes.starts_with(sealOf(std::string_view(bytes).substr(16), key))) {
        raise("this text is not a whole save of this game, or the key is wrong");
    }
    return bytes.substr(16);
}

} // namespace clew
