#include "import/cache.h"

#include "core/bytes/bytes.h"
#include "core/bytes/hash.h"

namespace clew {

ImportCache::ImportCache(std::string_view saved, u64 stamp) {
    errorOf([&] {
        ByteReader in(withoutChecksum(saved));
        if (in.fixed<u64>() != stamp) return;
        while (!in.rest().empty()) {
            Entry& entry = entries_[std::string(in.string())];
            entry.result = in.string();
            entry.inputs.resize(in.length());
            for (auto& [path, hash] : entry.inputs) {
                path = in.string();
                hash = in.fixed<u64>();
            }
        }
    });
}

std::string ImportCache::bytes(u64 stamp) const {
    ByteWriter out;
    out.fixed(stamp);
    for (const auto& [name, entry] : entries_) {
        if (!entry.used) continue;
        out.string(name);
        out.string(entry.result);
        out.count(entry.inputs.size());
        for (const auto& [path, hash] : entry.inputs) {
            out.string(path);
            out.fixed(hash);
        }
    }
    return withChecksum(std::string(out.bytes()));
}

const std::string* ImportCache::reuseOr(
    const GameFiles& files, const std::string& path, const std::function<std::string(const GameFiles&)>& compile) {
    const auto isUnchanged = [&](const std::pair<std::string, u64>& input) {
        u64 hash = 0;
        return !errorOf([&] { hash = hashBytes(files.open(input.first)); }) && hash == input.second;
    };
    if (const auto known = entries_.find(path);
        known != entries_.end() && std::ranges::all_of(known->second.inputs, isUnchanged)) {
        known->second.used = true;
        return &known->second.result;
    }
    Entry entry{.used = true};
    const GameFiles watched{.read =
                                [&](std::string_view input) {
                                    std::string bytes = files.open(input);
                                    entry.inputs.emplace_back(input, hashBytes(bytes));
                                    return bytes;
                                },
        .partial = true};
    compiled.push_back(path);
    entry.result = compile(watched);
    entries_[path] = std::move(entry);
    return nullptr;
}

} // namespace clew
