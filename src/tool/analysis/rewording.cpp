#include "tool/analysis/rewording.h"

#include "core/align.h"
#include "core/bytes/hash.h"

#include <algorithm>
#include <unordered_map>

namespace clew {
namespace {

constexpr double leastLikenessOfWordings = 0.6;
/// Past this, the entries that are left are not compared each with each.
constexpr size_t rewordingPairLimit = 250'000;

bool hasAnyForm(const po::Entry& entry) { return !std::ranges::all_of(entry.forms, &std::string::empty); }

/// A Yarn line's context is its id.
bool isKnownById(const po::Entry& entry) {
    return !entry.context.empty() && std::ranges::any_of(entry.comments, [](const std::string& each) {
        return each.starts_with("#: ") && each.ends_with(".yarn");
    });
}

std::vector<u64> hashesOfKeys(std::span<const po::Entry> entries) {
    std::vector<u64> all;
    for (const po::Entry& each : entries) all.push_back(hashBytes(each.key()));
    return all;
}

std::string previousWording(std::string_view source) {
    std::string comment = "#| msgid \"";
    for (const char c : source)
        comment += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return comment + '"';
}

/// A translator's own comments come along. Of a translation that was fuzzy already, so does the wording that it is of.
void carryOver(const po::Entry& from, po::Entry& to) {
    const size_t needed = to.forms.size();
    to.forms = from.forms;
    to.forms.resize(to.plural.empty() ? 1 : std::max(needed, to.forms.size()));
    const auto isOwn = [](const std::string& each) { return each == "#" || each.starts_with("# "); };
    std::vector<std::string> comments;
    std::ranges::copy_if(from.comments, std::back_inserter(comments), isOwn);
    comments.insert(comments.end(), to.comments.begin(), to.comments.end());
    comments.emplace_back("#, fuzzy");
    for (const std::string& each : from.comments) {
        if (from.isFuzzy() && each.starts_with("#|")) comments.push_back(each);
    }
    if (!comments.back().starts_with("#|")) comments.push_back(previousWording(from.source));
    to.comments = std::move(comments);
}

} // namespace

std::vector<size_t> carryOverRewordings(
    std::span<const po::Entry> before, std::span<const size_t> gone, std::span<po::Entry> now) {
    std::vector<bool> isFree(before.size());
    std::unordered_map<std::string_view, size_t> byContext;
    for (const size_t each : gone) {
        isFree[each] = hasAnyForm(before[each]);
        if (isFree[each]) byContext.try_emplace(before[each].context, each);
    }
    std::vector<size_t> carried;
    const auto carry = [&](size_t was, po::Entry& is) {
        if (!isFree[was] || hasAnyForm(is) || is.isFuzzy()) return;
        carryOver(before[was], is);
        isFree[was] = false;
        carried.push_back(was);
    };
    for (po::Entry& entry : now) {
        const auto found = isKnownById(entry) ? byContext.find(entry.context) : byContext.end();
        if (found != byContext.end()) carry(found->second, entry);
    }

    // Any other is looked for between the same neighbours.
    const auto likeness = [&](u32 was, u32 is) {
        const double share = isFree[was] && !hasAnyForm(now[is]) ? likenessOfTexts(before[was].source, now[is].source)
                                                                 : 0;
        return share >= leastLikenessOfWordings ? share : 0;
    };
    const Alignment found = align(hashesOfKeys(before), hashesOfKeys(now), likeness, Moves::Followed);
    for (const size_t each : gone) {
        if (found[each] != unaligned) carry(each, now[found[each]]);
    }

    // A translator's editor may have sorted the catalogue, or the line may have moved.
    std::vector<size_t> left;
    std::ranges::copy_if(gone, std::back_inserter(left), [&](size_t each) { return isFree[each]; });
    std::vector<u32> open;
    for (u32 is = 0; is < now.size(); ++is) {
        if (!hasAnyForm(now[is])) open.push_back(is);
    }
    if (left.size() * open.size() > rewordingPairLimit) return carried;
    for (const size_t was : left) {
        std::pair<double, u32> best;
        for (const u32 is : open) best = std::max(best, {likeness(static_cast<u32>(was), is), is});
        if (best.first > 0) carry(was, now[best.second]);
    }
    return carried;
}

} // namespace clew
