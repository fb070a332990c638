// References and terms are settled here, and each way through a message's selects becomes one form of its phrase.

#include "import/fluent/fluent.h"

#include "core/maths.h"
#include "core/strings.h"
#include "import/imported.h"
#include "text/local_number.h"

#include <algorithm>

namespace clew::fluent {
namespace {

using Options = std::map<std::string, std::string>;

constexpr size_t formLimit = 256;
constexpr size_t workLimit = 1 << 22;

/// ISO 639-1 and a few more, to tell the fr from the ui in fr/ui.ftl.
constexpr std::string_view knownLanguages =
    "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el en eo "
    "es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka "
    "kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng "
    "nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su "
    "sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu ast ceb chr ckb fil "
    "fur haw hsb kab nds sco szl tok yue";

std::string languageOfFile(std::string_view path) {
    std::vector<std::string> known;
    for (const std::string_view part : splitWords(path.substr(0, path.rfind('.')), "/.")) {
        std::string tag;
        if (errorOf([&] { tag = languageTag(part); })) continue;
        if (isAmong(tag, knownLanguages) && std::ranges::count(known, tag) == 0) known.push_back(tag);
    }
    if (known.size() > 1) raise("its path names two languages, {} and {}", known[0], known[1]);
    if (known.empty()) raise("name it or its folder for its language, as in fr.ftl or fr/menus.ftl");
    return known[0];
}

std::string specOf(const Options& options) {
    LocalFormat format;
    for (const auto& [name, value] : options) {
        const auto digits = static_cast<int>(maths::clamp(parseNumber(value).value_or(0), 0, 20));
        if (name == "minimumIntegerDigits")
            format.integerDigits = digits;
        else if (name == "minimumFractionDigits")
            format.leastDecimals = digits;
        else if (name == "maximumFractionDigits")
            format.mostDecimals = digits;
        else if (name == "useGrouping")
            format.groups = value != "false" && value != "never" && value != "0";
        else
            raise("NUMBER takes minimumIntegerDigits, minimumFractionDigits, maximumFractionDigits or useGrouping, not "
                  "{:.64}",
                name);
    }
    return format.spec();
}

/// Stand for a placeholder's braces, until the message's own have been doubled.
constexpr char slotOpens = '\1';
constexpr char slotCloses = '\2';

std::string withBraces(std::string_view words, bool isFilled) {
    std::string out;
    for (const char c : words)
        out.append(isFilled && (c == '{' || c == '}') ? 2 : 1, c == slotOpens ? '{' : c == slotCloses ? '}' : c);
    return out;
}

class Flattener {
public:
    Flattener(const Entries& entries, std::string_view language) : entries_(entries), language_(language) {}

    Catalog::Phrase phrase(const std::string& key, const Pattern& pattern) {
        Catalog::Phrase made{key};
        Forms forms = formsOf(pattern, nullptr);
        const bool isFilled = forms.size() > 1 || forms[0].words.find(slotOpens) != std::string::npos;
        for (Form& form : forms) {
            for (Catalog::Test& test : form.tests)
                made.tests.emplace_back(std::move(test)).form = static_cast<u32>(made.forms.size());
            made.forms.push_back(withBraces(form.words, isFilled));
        }
        return made;
    }

private:
    struct Form {
        std::string words;
        std::vector<Catalog::Test> tests;
    };
    using Forms = std::vector<Form>;

    void spend(size_t work) {
        if ((work_ += work) > workLimit) raise("this message grows past {} MiB, which is the limit", workLimit >> 20);
    }

    /// Inside a term, `given` has all the variables that there are.
    Forms formsOf(const Pattern& pattern, const Options* given) {
        if (++depth_ > nestingLimit) raise("this message refers to itself");
        Forms forms(1);
        for (const Element& element : pattern) {
            const Forms endings = formsOf(element, given);
            if (forms.size() * endings.size() > formLimit)
                raise("this message has over {} variants, which is the limit", formLimit);
            for (const Form& start : std::exchange(forms, {})) {
                for (const Form& end : endings) {
                    Form& whole = forms.emplace_back(Form{start.words + end.words, start.tests});
                    whole.tests.insert(whole.tests.end(), end.tests.begin(), end.tests.end());
                    spend(1 + whole.words.size() + whole.tests.size());
                }
            }
        }
        --depth_;
        return forms;
    }

    Forms formsOf(const Element& element, const Options* given) {
        const Element& value = unwrapped(element);
        if (value.kind == Element::Kind::Select) return choose(value, given);
        if (value.kind == Element::Kind::Reference) {
            const auto found = entries_.find(value.text);
            if (found == entries_.end()) raise("this language has no '{:.64}'", value.text);
            return formsOf(found->second.pattern, value.text.starts_with('-') ? &value.options : given);
        }
        if (value.kind != Element::Kind::Variable) return {{value.text}};
        if (given) return {{given->contains(value.text) ? given->at(value.text) : ""}};
        return {{slotOpens + value.text + ':' + specOf(element.options) + slotCloses}};
    }

    static const Element& unwrapped(const Element& element) {
        const Element* inner = &element;
        while (inner->kind == Element::Kind::Number) inner = inner->parts.data();
        return *inner;
    }

    Forms choose(const Element& select, const Options* given) {
        const Element& selector = unwrapped(select.parts[0]);
        if (select.parts[0].kind == Element::Kind::Number &&
            LocalFormat::parse(specOf(select.parts[0].options))->leastDecimals > 0)
            raise("a select goes by the number itself, and not by its decimals");
        const std::span variants = std::span(select.parts).subspan(1);
        const Element& usual = *std::ranges::find_if(variants, &Element::isDefault);
        if (selector.kind != Element::Kind::Variable || given) {
            const std::string word = formsOf(Pattern{selector}, given).back().words;
            const std::optional<double> number = parseNumber(word);
            const auto found = std::ranges::find_if(variants, [&](const Element& each) {
                return each.text == word || (number && each.text == pluralCategory(language_, *number));
            });
            return formsOf(found == variants.end() ? usual.parts : found->parts, given);
        }
        Forms forms;
        for (const Element& variant : variants) {
            if (&variant == &usual && &variant == &variants.back()) continue;
            for (Form& form : formsOf(variant.parts, given))
                forms.emplace_back(std::move(form)).tests.push_back({0, selector.text, variant.text});
        }
        for (Form& form : formsOf(usual.parts, given)) forms.push_back(std::move(form));
        return forms;
    }

    const Entries& entries_;
    std::string_view language_;
    size_t work_ = 0;
    int depth_ = 0;
};

} // namespace

std::vector<Bundle> read(const GameFiles& files, Diagnostics& skipped) {
    const auto attempt = [&](const Place& place, auto work) {
        try {
            placed(place, work);
        } catch (const Misread& misread) {
            skipped.push_back(misread.problem);
        }
    };
    std::map<std::string, Entries> languages;
    for (const std::string& path : files.paths) {
        if (!path.ends_with(".ftl") || path.starts_with("tests/")) continue;
        attempt({path}, [&] {
            Entries& entries = languages[languageOfFile(path)];
            parse(sourceOf(files, path), entries, skipped);
        });
    }
    std::vector<Bundle> bundles;
    for (auto& [language, entries] : languages) {
        Bundle& bundle = bundles.emplace_back(Bundle{std::move(entries), {language, PluralRule::usualFor(language)}});
        for (const auto& entry : bundle.entries) {
            if (entry.first.starts_with('-')) continue;
            attempt(entry.second.place, [&] {
                bundle.catalog.phrases.push_back(
                    Flattener(bundle.entries, bundle.catalog.language).phrase(entry.first, entry.second.pattern));
            });
        }
    }
    return bundles;
}

} // namespace clew::fluent
