#include "tool/live/watch.h"

#include "core/bytes/hash.h"
#include "core/strings.h"
#include "import/assets.h"

#include <algorithm>
#include <chrono>

namespace clew {
namespace {

/// A game's folder also has logs, recordings and other editors' scraps, some of which the run itself writes.
bool mayBeRead(std::string_view path, bool withTests) {
    const std::string_view ending = path.substr(path.rfind('.') + 1);
    if (path.starts_with("tests/")) return withTests && ending == "luau";
    return isImportable(path) ||
           std::ranges::count(splitWords("mwl cfg po pot csv tsv tsx tsj tx tj ldtkl yarn"), ending) > 0;
}

/// Of every such file's name, time and size. A folder that cannot be listed has one too.
u64 stampOf(const Path& named, bool isScript, bool withTests) {
    u64 stamp = 0;
    errorOf([&] {
        const GameFiles files = isScript ? GameFiles::aroundScript(named, "") : GameFiles::under(named);
        for (const std::string& path : files.paths) {
            if (!isScript && !mayBeRead(path, withTests)) continue;
            std::error_code ignored;
            const Path file = (isScript ? Path(named.parent_path()) : named) / Path(path);
            stamp = mixBits(hashBytes(path, stamp), last_write_time(file, ignored).time_since_epoch().count());
            stamp = mixBits(stamp, file_size(file, ignored));
        }
    });
    return stamp;
}

} // namespace

Watch::Watch(const Path& named, bool isScript, bool withTests)
    : thread_([this, named, isScript, withTests, first = stampOf(named, isScript, withTests)](
                  const std::atomic<bool>& isStopping) {
          for (u64 reported = first, last = first; !isStopping;) {
              const auto began = std::chrono::steady_clock::now();
              const u64 stamp = stampOf(named, isScript, withTests);
              if (std::exchange(last, stamp) == stamp && std::exchange(reported, stamp) != stamp) changed_ = true;
              // A very large game is looked at less often.
              std::this_thread::sleep_for(std::max<std::chrono::nanoseconds>(
                  std::chrono::milliseconds(50), 3 * (std::chrono::steady_clock::now() - began)));
          }
      }) {}

} // namespace clew
