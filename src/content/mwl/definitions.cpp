#include "content/mwl/definitions.h"

#include "content/mwl/expression.h"
#include "core/describe.h"
#include "core/describe/keyed.h"
#include "core/describe/notation.h"
#include "core/strings.h"

#include <algorithm>
#include <unordered_map>

namespace clew {
namespace {

/// A spreadsheet's number, with a point for its decimal comma.
std::string withDecimalPoint(std::string_view text, Attribute::Origin origin) {
    std::string plain(text);
    const size_t mark = text.find_first_of(".,");
    if (origin == Attribute::Origin::Mwl || mark == std::string_view::npos) return plain;
    const size_t digits = mark - (text[0] == '-' ? 1 : 0);
    const bool mayBeThousands = text.size() - mark == 4 && digits >= 1 && digits <= 3 && text[mark - digits] != '0';
    if (mayBeThousands && (text[mark] == ',') != (origin == Attribute::Origin::SemicolonCsv))
        raise("the '{}' in {} could mark decimals or thousands; save the sheet with no thousands separators, and give "
              "such a fraction a fourth decimal",
            text[mark], text);
    plain[mark] = '.';
    return parseNumber(plain) ? plain : std::string(text);
}

template <class T> T parsed(std::string_view text) {
    T value{};
    parseNotation(typeOf<T>(), &value, text);
    return value;
}

Datum coordinatesOf(std::string_view text) {
    constexpr i32 countLimit = 4096;
    Datum list = Datum::table();
    for (const std::string_view run : splitWords(text, ",")) {
        const size_t dash = run.find('-', 1);
        const i64 first = parsed<i32>(trim(run.substr(0, dash)));
        const i64 last = parsed<i32>(trim(run.substr(dash + 1)));
        if (last < first || std::ssize(list.items) + last - first >= countLimit)
            raise("expected up to {} coordinates, such as 1,3-5", countLimit);
        for (i64 each = first; each <= last; ++each) list.items.push_back(Datum::of(static_cast<double>(each)));
    }
    return list;
}

Datum numbersOf(std::string_view text) {
    Datum table = Datum::table();
    for (const auto& [name, number] : parsed<Numbers>(text)) table.set(name, Datum::of(number));
    return table;
}

class DefinitionReader {
public:
    DefinitionReader(Definitions& out, const Content& content, Diagnostics& problems)
        : out_(out), content_(content), problems_(problems) {}

    void checkSchema(const Schema& schema) {
        for (const auto& [key, rule] : schema.attributes) {
            if (rule.isReference() && !out_.schemas.contains(rule.type)) {
                std::vector<std::string_view> names = tagNames();
                names.insert(names.begin(), Rule::types.begin(), Rule::types.end());
                problems_.push_back(rule.place.problem(
                    fmt::format("there is no type or tag '{}'{}", rule.type, suggestion(rule.type, names))));
            }
        }
        for (const std::string& name : schema.children) {
            if (!out_.schemas.contains(name))
                problems_.push_back(schema.place.problem(noSuchTag(name, "", tagNames())));
        }
        for (const auto& [name, inner] : schema.own) checkSchema(inner);
    }

    void readRoot(Tag& tag) {
        const auto schema = out_.schemas.find(tag.name);
        if (schema == out_.schemas.end()) {
            std::vector<std::string_view> names = tagNames();
            std::ranges::copy(Content::describe().memberNames(), std::back_inserter(names));
            problems_.emplace_back(tag.place.problem(noSuchTag(tag.name, "", names)))
                .notes.emplace_back("a [schema] declares a tag of the game's own");
            return;
        }
        out_.roots.push_back(read(tag, schema->second));
        if (const Attribute* id = tag.find("id")) {
            const auto [first, isNew] = ids_.try_emplace(fmt::format("{}:{}", tag.name, id->value), &id->place);
            if (!isNew)
                problems_.push_back(id->place.repeats(fmt::format("the {} '{}'", tag.name, id->value), *first->second));
        }
    }

    void checkReferences() {
        for (const auto& [name, place] : out_.references) {
            if (ids_.contains(name)) continue;
            const std::string tag = name.substr(0, name.find(':'));
            const std::string id = name.substr(tag.size() + 1);
            std::vector<std::string_view> known;
            for (size_t i = 0; problems_.size() < suggestionLimit && i < out_.roots.size(); ++i) {
                if (out_.roots[i].text == tag) known.push_back(out_.roots[i]["id"].text);
            }
            if (out_.schemas.contains(tag))
                problems_.push_back(
                    place.problem(fmt::format("there is no {} '{}'{}", tag, id, suggestion(id, known))));
        }
    }

private:
    /// Each suggestion looks at every id.
    static constexpr size_t suggestionLimit = 50;

    [[nodiscard]] std::vector<std::string_view> tagNames() const {
        std::vector<std::string_view> names = {"schema"};
        for (const auto& [name, schema] : out_.schemas) names.push_back(name);
        return names;
    }

    static std::string noSuchTag(
        std::string_view name, std::string_view parent, const std::vector<std::string_view>& names) {
        return fmt::format("there is no tag [{}]{}{}", name, parent.empty() ? "" : fmt::format(" inside [{}]", parent),
            suggestion(name, names));
    }

    Datum read(Tag& tag, const Schema& schema) {
        Datum made{.sort = Datum::Sort::Table, .text = tag.name};
        made.items.reserve(tag.attributes.size() + tag.children.size());
        // A spreadsheet has no other way to leave a value out.
        std::erase_if(tag.attributes, [&](const Attribute& cell) {
            const Rule* rule = cell.origin != Attribute::Origin::Mwl && cell.value.empty() ? schema.find(cell.key)
                                                                                           : nullptr;
            return rule && !rule->list && rule->type != "string" && rule->type != "text" && rule->type != "map";
        });
        for (Attribute& attribute : tag.attributes) {
            attribute.place.attempt(problems_, [&] {
                const Rule* rule = schema.find(attribute.key);
                if (!rule) raiseAtAttribute(tag, attribute.key, schema);
                made.items.push_back(valueOf(attribute, *rule));
                made.items.back().key = attribute.key;
            });
        }
        for (const auto& [key, rule] : schema.attributes) {
            if ((!rule.required && !rule.otherwise) || tag.find(key)) continue;
            Attribute implied{key, rule.otherwise.value_or(""), rule.place};
            if (rule.required)
                problems_.push_back(tag.place.problem(fmt::format("[{}] needs {}=", tag.name, key)));
            else
                rule.place.attempt(problems_, [&, &given = rule] { made.set(implied.key, valueOf(implied, given)); });
        }
        if (tag.name == "table") return readRows(tag, std::move(made));
        for (Tag& child : tag.children) {
            if (const Schema* inner = schemaInside(schema, tag.name, child)) made.items.push_back(read(child, *inner));
        }
        return made;
    }

    [[noreturn]] static void raiseAtAttribute(const Tag& tag, std::string_view key, const Schema& schema) {
        std::vector<std::string_view> names;
        for (const auto& [name, rule] : schema.attributes) names.push_back(name);
        const bool isNear = !nearestName(key, names).empty();
        raise("[{}] has no attribute '{}'{}", tag.name, key,
            isNear || tag.name == "row" ? suggestion(key, names)
                                        : fmt::format("; a [schema] with id={} can add it", tag.name));
    }

    const Schema* schemaInside(const Schema& schema, std::string_view parent, const Tag& child) {
        if (const auto own = schema.own.find(child.name); own != schema.own.end()) return &own->second;
        const auto outer = out_.schemas.find(child.name);
        const auto admits = [&](const std::string& name) { return name == child.name || name == "*"; };
        if (outer != out_.schemas.end() && std::ranges::any_of(schema.children, admits)) return &outer->second;
        if (schema.opaque || std::ranges::count(schema.children, "*") > 0) return &out_.schemas.at("*");

        std::vector<std::string_view> names(schema.children.begin(), schema.children.end());
        for (const auto& [name, inner] : schema.own) names.push_back(name);
        problems_.push_back(child.place.problem(noSuchTag(child.name, parent, names)));
        return nullptr;
    }

    Datum readRows(Tag& table, Datum made) {
        const Attribute* columns = table.find("columns");
        if (!columns) {
            problems_.push_back(table.place.problem("[table] needs columns=, such as name:string | cost:number"));
            return made;
        }
        Schema holder;
        Schema& row = holder.own["row"];
        for (const std::string_view column : splitWords(columns->value, "|")) {
            columns->place.attempt(problems_, [&] {
                const size_t colon = column.find(':');
                const std::string_view type = colon == std::string_view::npos ? "string"
                                                                              : trim(column.substr(colon + 1));
                Rule rule = Rule::parse(type == "list" ? "list of string" : type);
                rule.required = !rule.otherwise;
                rule.place = columns->place;
                row.define(trim(column.substr(0, colon)), std::move(rule));
            });
        }
        checkSchema(row);
        listDelimiter_ = made["list_delimiter"].isTrue() ? made["list_delimiter"].text : ";";
        mapDelimiter_ = made["map_delimiter"].isTrue() ? made["map_delimiter"].text : "=";
        for (Tag& child : table.children) {
            if (schemaInside(holder, table.name, child)) made.items.push_back(read(child, row));
        }
        listDelimiter_ = ",";
        mapDelimiter_ = "=";
        return made;
    }

    Datum valueOf(Attribute& attribute, const Rule& rule) {
        if (attribute.origin != Attribute::Origin::Mwl && !rule.list) {
            if (rule.type == "number" || rule.type == "integer")
                attribute.value = withDecimalPoint(attribute.value, attribute.origin);
            if (rule.type == "boolean") std::ranges::transform(attribute.value, attribute.value.begin(), toLower);
        }
        if (!rule.list) return itemOf(attribute.value, rule, attribute.place);
        Datum list = Datum::table();
        for (const std::string_view item : splitWords(attribute.value, listDelimiter_))
            list.items.push_back(itemOf(item, rule, attribute.place));
        return list;
    }

    Datum itemOf(std::string_view text, const Rule& rule, const Place& place) {
        const std::string_view type = rule.type;
        if (type == "string" || type == "text") return Datum::of(text);
        if (type == "integer") return Datum::of(static_cast<double>(parsed<i64>(text)));
        if (type == "number") return Datum::of(parsed<double>(text));
        if (type == "boolean") return Datum::boolean(parsed<bool>(text));
        if (type == "value") return Datum::guessed(text);
        if (type == "coordinates") return coordinatesOf(text);
        if (type == "map") return pairsOf(text);
        if (type == "numbers") return numbersOf(text);
        if (type == "expression") {
            checkExpression(text);
            return Datum{Datum::Sort::Expression, 0, std::string(text)};
        }
        if (type == "hook") {
            out_.hooks.push_back({std::string(text), place});
            return Datum{Datum::Sort::Hook, 0, std::string(text)};
        }

        if (type == "color") {
            Color::parse(text);
        } else if (type == "id") {
            const auto fits = [](char c) { return !isSpace(c) && c != ','; };
            if (text.empty() || !std::ranges::all_of(text, fits))
                raise("an id is one word, with no comma; not '{}'", text);
        } else if (type == "image" || type == "sound" || type == "file") {
            useAsset(text,
                type == "file" ? std::nullopt : std::optional(type == "image" ? AssetKind::Image : AssetKind::Sound),
                place);
        } else if (!type.empty()) {
            if (!text.empty()) out_.references.push_back({fmt::format("{}:{}", type, text), place});
        } else if (std::ranges::find(rule.choices, text) == rule.choices.end()) {
            raise("'{}' is not one of the choices{}", text,
                suggestion(text, std::vector<std::string_view>(rule.choices.begin(), rule.choices.end())));
        }
        return Datum::of(text);
    }

    [[nodiscard]] Datum pairsOf(std::string_view text) const {
        Datum pairs = Datum::table();
        for (const std::string_view pair : splitWords(text, listDelimiter_)) {
            const size_t mark = pair.find(mapDelimiter_);
            if (mark == std::string_view::npos) raise("expected key{}value, got '{}'", mapDelimiter_, pair);
            pairs.set(trim(pair.substr(0, mark)), Datum::guessed(trim(pair.substr(mark + mapDelimiter_.size()))));
        }
        return pairs;
    }

    void useAsset(std::string_view name, std::optional<AssetKind> kind, const Place& place) {
        if (name.empty()) return;
        // mwg's content may put operations such as ~FL() after the name of the file.
        out_.assets.push_back({std::string(name.substr(0, name.ends_with(')') ? name.find('~') : name.size())), place});
        if (!content_.checksAssets) return;
        if (kind ? !content_.has(*kind, name) : !std::ranges::binary_search(content_.files, name))
            raise("{}", kind ? content_.missing(*kind, name) : fmt::format("there is no file '{}'", name));
    }

    Definitions& out_;
    const Content& content_;
    Diagnostics& problems_;
    std::unordered_map<std::string, const Place*> ids_;
    std::string listDelimiter_ = ",";
    std::string mapDelimiter_ = "=";
};

} // namespace

Definitions Definitions::read(
    std::vector<Tag>& tags, std::span<const Type* const> described, const Content& content, Diagnostics& problems) {
    Definitions made{standardSchemas()};
    for (const Type* type : described) {
        Schema holder{.own = std::move(made.schemas)};
        holder.extend(*type);
        made.schemas = std::move(holder.own);
    }
    for (const Tag& tag : tags) {
        if (tag.name != "schema") continue;
        const Attribute* id = tag.find("id");
        if (!id || !isPlainName(id->value) || id->value == "schema" || Content::describe().findField(id->value)) {
            problems.push_back(tag.place.problem("[schema] needs id=, with a tag's name that the engine does not use"));
            continue;
        }
        Schema& schema = made.schemas[id->value];
        if (!schema.find("id")) schema.define("id", {"id"});
        schema.extend(tag, problems);
    }

    DefinitionReader reader(made, content, problems);
    for (const auto& [name, schema] : made.schemas) reader.checkSchema(schema);
    for (Tag& tag : tags) {
        if (tag.name != "schema") reader.readRoot(tag);
    }
    reader.checkReferences();
    return made;
}

std::pair<std::string, std::string> Definitions::splitHook(std::string_view name) {
    // mwg puts a hook's type first, as in "command:heal".
    name.remove_prefix(name.find(':') + 1);
    const size_t dot = name.rfind('.');
    return {fmt::format("{}.luau", dot == std::string_view::npos ? "hooks" : name.substr(0, dot)),
        std::string(name.substr(dot + 1))};
}

} // namespace clew
