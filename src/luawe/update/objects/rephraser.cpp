#include "luawe/update/objects/rephraser.h"

#include "core/strings.h"
#include "luawe/update/succession.h"

namespace clew::luawe {
namespace {

/// How many ways of cutting one text into the slots of one Phrase are tried.
constexpr int cutLimit = 200;

bool canBeShown(Value value) { return value.isNumber() || value.is(Tag::String); }

/// Calls `visit` with each way in which `rest` is slots with those words after them.
template <class Visit>
void forEachCut(std::string_view rest, std::span<const std::string> words, std::vector<std::string_view>& slots,
    int& triesLeft, const Visit& visit) {
    if (words.size() == 1) {
        if (!rest.ends_with(words[0])) return;
        slots.push_back(rest.substr(0, rest.size() - words[0].size()));
        visit();
        return slots.pop_back();
    }
    for (size_t at = rest.find(words[0]); at != std::string_view::npos && --triesLeft >= 0;
        at = rest.find(words[0], at + 1)) {
        slots.push_back(rest.substr(0, at));
        forEachCut(rest.substr(at + words[0].size()), words.subspan(1), slots, triesLeft, visit);
        slots.pop_back();
    }
}

std::vector<std::optional<Value>> valuesOfSlots(Vm& vm, const Phrase::Form& form, const GameReader& reader) {
    std::vector<std::optional<Value>> values;
    for (const Phrase::Slot& slot : form.slots) {
        const std::optional<Value> value = slot.value ? Evaluation{vm, reader}.of(*slot.value) : std::nullopt;
        values.push_back(value && canBeShown(*value) ? value : std::nullopt);
    }
    return values;
}

} // namespace

Rephraser::Rephraser(Vm& vm, std::span<const Phrase> phrases, const GameReader& old, std::span<const Value> tables,
    std::set<std::pair<u64, u64>> heldByLocals)
    : vm_(vm), heldByLocals_(std::move(heldByLocals)) {
    std::unordered_map<u64, Key*> wanted;
    for (const Phrase& phrase : phrases) {
        Noted& noted = noted_.emplace_back(Noted{&phrase, valuesOfSlots(vm, phrase.before, old)});
        for (const std::string& word : phrase.before.words) {
            noted.length += word.size();
            noted.hasLetters |= std::ranges::any_of(word, [](char c) { return isLetter(c) || (c & 0x80) != 0; });
        }
        for (const Phrase::Slot& slot : phrase.before.slots) {
            if (!slot.key.empty()) wanted[vm.memory.string(slot.key).bits] = &keys_[slot.key];
        }
    }
    std::vector<Value> keys;
    for (const Value table : wanted.empty() ? std::span<const Value>() : tables) {
        keys.clear();
        vm.memory.forEach(table, [&](Value key, Value) {
            if (key.is(Tag::String) && wanted.contains(key.bits)) keys.push_back(key);
        });
        for (const Value key : keys) {
            const Value value = old.field(table, key);
            Key& noted = *wanted[key.bits];
            if (canBeShown(value) && noted.byHolder.emplace(table.bits, value).second)
                noted.holders.emplace_back(table, value);
        }
    }
}

bool Rephraser::noteChanges(const GameReader& now) {
    std::set<std::string_view> changedKeys;
    for (const auto& [name, key] : keys_) {
        const Value string = vm_.memory.string(name);
        const auto hasChanged = [&](const auto& each) { return now.field(each.first, string) != each.second; };
        if (std::ranges::any_of(key.holders, hasChanged)) changedKeys.insert(name);
    }
    for (Noted& noted : noted_) {
        const Phrase& phrase = *noted.phrase;
        noted.after = valuesOfSlots(vm_, phrase.after, now);
        noted.mayChange = phrase.before.words != phrase.after.words || noted.before != noted.after;
        for (size_t i = 0; i < phrase.after.slots.size() && !noted.mayChange; ++i) {
            const Phrase::Slot& slot = phrase.after.slots[i];
            noted.mayChange = phrase.formerSlots[i] != i || slot.format != phrase.before.slots[i].format ||
                              changedKeys.contains(slot.key);
        }
    }
    return std::ranges::any_of(noted_, &Noted::mayChange);
}

std::string Rephraser::show(const Phrase::Slot& slot, Value value) {
    std::string text;
    const Known formatted = slot.format.empty() ? value
                                                : tryCall(vm_, vm_.program.builtin("string.format"),
                                                      std::array<Value, 2>{vm_.memory.string(slot.format), value});
    vm_.appendText(text, formatted.value_or(value));
    return text;
}

const std::vector<Value>& Rephraser::holdersOf(const Phrase::Slot& slot, std::string_view shown) {
    static const std::vector<Value> none;
    Key& key = keys_[slot.key];
    const auto [index, isNew] = key.byText.try_emplace(slot.format);
    for (size_t i = 0; isNew && i < key.holders.size(); ++i)
        index->second[show(slot, key.holders[i].second)].push_back(key.holders[i].first);
    const auto found = index->second.find(shown);
    return found == index->second.end() ? none : found->second;
}

std::vector<Value> Rephraser::holdersOfAll(
    const Phrase::Form& form, u64 holder, std::span<const std::string_view> shown) {
    std::vector<size_t> slots;
    const std::vector<Value>* fewest = nullptr;
    for (size_t i = 0; i < form.slots.size(); ++i) {
        if (form.slots[i].holder != holder) continue;
        slots.push_back(i);
        const std::vector<Value>& each = holdersOf(form.slots[i], shown[i]);
        if (!fewest || each.size() < fewest->size()) fewest = &each;
    }
    std::vector<Value> holders = *fewest;
    std::erase_if(holders, [&](Value table) {
        return !std::ranges::all_of(slots, [&](size_t i) {
            const auto& held = keys_[form.slots[i].key].byHolder;
            const auto found = held.find(table.bits);
            return found != held.end() && show(form.slots[i], found->second) == shown[i];
        });
    });
    // A name tells its table. A number may be anyone's, unless the very local that it was read from has it still.
    const std::optional<LocalId> former = form.slots[slots[0]].local;
    const std::optional<LocalId> local = former ? successorOf(vm_.program, *former) : std::nullopt;
    const bool isTold = std::ranges::any_of(holders, [&](Value table) {
        const auto isName = [&](size_t i) { return keys_[form.slots[i].key].byHolder.at(table.bits).is(Tag::String); };
        return std::ranges::any_of(slots, isName) || (local && heldByLocals_.contains({local->key(), table.bits}));
    });
    return isTold ? holders : std::vector<Value>();
}

Rephraser::Filling Rephraser::fill(const Noted& noted, std::span<const std::string_view> shown) {
    const Phrase& phrase = *noted.phrase;
    Filling filling;
    std::map<u64, std::vector<Value>> holders;
    std::vector<bool> isTraced;
    for (size_t i = 0; i < shown.size(); ++i) {
        const Phrase::Slot& slot = phrase.before.slots[i];
        if (slot.holder != 0 && !holders.contains(slot.holder))
            holders[slot.holder] = holdersOfAll(phrase.before, slot.holder, shown);
        isTraced.push_back(slot.holder != 0 ? !holders[slot.holder].empty()
                                            : noted.before[i] && show(slot, *noted.before[i]) == shown[i]);
        filling.traced += isTraced.back() ? 1 : 0;
        filling.hasStrayWords |= !isTraced.back() &&
                                 shown[i].find_first_not_of("+-.:0123456789") != std::string_view::npos;
    }
    for (size_t i = 0; i < phrase.after.slots.size(); ++i) {
        const Phrase::Slot& slot = phrase.after.slots[i];
        const u32 former = phrase.formerSlots[i];
        Known& value = filling.values.emplace_back();
        if (former != unaligned && !isTraced[former]) continue;
        value = noted.after[i];
        const std::vector<Value>& tables =
            holders[former == unaligned ? slot.holder : phrase.before.slots[former].holder];
        if (slot.holder == 0 || tables.empty()) continue;
        const Value first = vm_.memory.get(tables[0], slot.key);
        const auto agrees = [&](Value table) { return vm_.memory.get(table, slot.key) == first; };
        if (canBeShown(first) && std::ranges::all_of(tables, agrees)) value = first;
    }
    return filling;
}

std::optional<std::string> Rephraser::say(
    const Phrase& phrase, const Filling& filling, std::span<const std::string_view> shown) {
    // It may be anything that happens to begin or end in those words, such as a name that the player chose.
    if (filling.hasStrayWords && filling.traced == 0) return std::nullopt;
    std::string text = phrase.after.words[0];
    for (size_t i = 0; i < filling.values.size(); ++i) {
        if (!filling.values[i] && phrase.formerSlots[i] == unaligned) return std::nullopt;
        text += filling.values[i] ? show(phrase.after.slots[i], *filling.values[i])
                                  : std::string(shown[phrase.formerSlots[i]]);
        text += phrase.after.words[i + 1];
    }
    return text;
}

std::optional<Rephraser::Saying> Rephraser::sayAgain(const Noted& noted, std::string_view text) {
    const std::vector<std::string>& words = noted.phrase->before.words;
    if (!noted.phrase->source.empty() || !text.starts_with(words[0])) return std::nullopt;
    std::optional<Saying> best;
    std::vector<std::string_view> shown;
    int triesLeft = cutLimit;
    forEachCut(text.substr(words[0].size()), std::span(words).subspan(1), shown, triesLeft, [&] {
        const Filling filling = fill(noted, shown);
        // Punctuation alone would fit too many texts.
        if ((!noted.hasLetters && filling.traced < shown.size()) || (best && filling.traced < best->traced)) return;
        Saying saying{filling.traced, say(*noted.phrase, filling, shown)};
        if (best && best->traced == saying.traced && best->text != saying.text) saying.text.reset();
        best = std::move(saying);
    });
    return best;
}

const std::optional<std::string>& Rephraser::rephrase(std::string_view text) {
    const auto [answer, isNew] = answers_.try_emplace(std::string(text));
    std::optional<std::string>& said = answer->second;
    const auto mayChangeIt = [&](const Noted& each) { return each.mayChange && sayAgain(each, text); };
    if (!isNew || std::ranges::none_of(noted_, mayChangeIt)) return said;

    // It is from the Phrase whose own words are the most of it.
    std::optional<size_t> longest;
    for (const Noted& each : noted_) {
        std::optional<Saying> saying = longest && each.length < *longest ? std::nullopt : sayAgain(each, text);
        if (!saying) continue;
        said = longest == each.length && saying->text != said ? std::nullopt : std::move(saying->text);
        longest = each.length;
    }
    if (said == text) said.reset();
    return said;
}

std::map<std::string, Value> Rephraser::reviseValues(std::string_view source, const Shown& shown) {
    std::optional<std::map<std::string, Value>> agreed;
    for (const Noted& noted : noted_) {
        const Phrase& phrase = *noted.phrase;
        if (source.empty() || phrase.source != source) continue;
        std::vector<std::string> texts;
        for (const Phrase::Slot& slot : phrase.before.slots) texts.push_back(shown(slot.name));
        const Filling filling = fill(noted, std::vector<std::string_view>(texts.begin(), texts.end()));
        if (filling.traced == 0) continue;
        std::map<std::string, Value> changed;
        for (size_t i = 0; i < filling.values.size(); ++i) {
            const Phrase::Slot& slot = phrase.after.slots[i];
            if (filling.values[i] && show(slot, *filling.values[i]) != shown(slot.name))
                changed[slot.name] = *filling.values[i];
        }
        if (agreed && *agreed != changed) return {};
        agreed = std::move(changed);
    }
    return agreed.value_or(std::map<std::string, Value>());
}

} // namespace clew::luawe
