// Tiled's JSON, in the shape of its XML.

#include "import/json.h"

#include "import/tiled/element.h"

namespace clew::tiled {
namespace {

class JsonConverter {
public:
    explicit JsonConverter(const std::string& file) : file_(file) {}

    Tag element(std::string_view name, Json json, int depth) {
        if (depth > nestingLimit) raise("values are nested more than {} deep", nestingLimit);
        Tag made = empty(name);
        for (const auto& [key, value] : json.members()) {
            if (key == "data" || key == "chunks")
                addCells(made, json, value, depth);
            else if (key == "image")
                addImage(made, json);
            else if (key == "text" && !value.isObject())
                made.attributes.push_back({std::string(ownText), scalar(value)});
            else
                addMember(made, key, value, depth);
        }
        return made;
    }

private:
    [[nodiscard]] Tag empty(std::string_view name) const { return {.name = std::string(name), .place = {file_}}; }

    static std::string scalar(Json value) {
        if (value.isBoolean()) return value.isTrue() ? "1" : "0";
        return value.isNumber() ? fmt::format("{}", value.number()) : std::string(value.text());
    }

    static std::string_view layerElement(Json layer) {
        const std::string_view type = layer["type"].text();
        if (type == "tilelayer") return "layer";
        if (type != "objectgroup" && type != "imagelayer" && type != "group")
            raise("the layer '{}' is of the type '{:.32}', which is not supported", layer["name"].text(), type);
        return type;
    }

    void addMember(Tag& made, std::string_view key, Json value, int depth) {
        if (key == "tileproperties" || (key == "tiles" && value.isObject()))
            raise("the JSON of Tiled before 1.2 is not supported; open the file in Tiled and save it again");
        if (key == "properties") {
            made.children.push_back(properties(value, depth + 1));
        } else if (key == "layers" || key == "tilesets" || key == "tiles" || key == "objects") {
            for (const Json item : value.items()) {
                const std::string_view name = key == "layers" ? layerElement(item) : key.substr(0, key.size() - 1);
                made.children.push_back(element(name, item, depth + 1));
            }
        } else if (key == "animation") {
            Tag& animation = made.children.emplace_back(empty(key));
            for (const Json frame : value.items()) animation.children.push_back(element("frame", frame, depth + 1));
        } else if (key == "polygon" || key == "polyline") {
            std::string points;
            for (const Json point : value.items())
                points += fmt::format("{},{} ", point["x"].number(), point["y"].number());
            made.children.emplace_back(empty(key)).attributes.push_back({"points", points});
        } else if (value.isObject() || ((key == "ellipse" || key == "point" || key == "capsule") && value.isTrue())) {
            made.children.push_back(element(key, value, depth + 1));
        } else if (!value.isArray()) {
            made.attributes.push_back({std::string(key), scalar(value)});
        }
    }

    void addImage(Tag& made, Json json) const {
        if (!json["image"].text().empty())
            made.children.emplace_back(empty("image")).attributes = {
                {"source", scalar(json["image"])}, {"trans", scalar(json["transparentcolor"])}};
    }

    void addCells(Tag& made, Json json, Json cells, int depth) {
        Tag& data = made.name == "chunk" ? made : made.children.emplace_back(empty("data"));
        data.attributes.push_back({"encoding", json["encoding"].text() == "base64" ? "base64" : "csv"});
        data.attributes.push_back({"compression", scalar(json["compression"])});
        std::string text(cells.text());
        for (const Json item : cells.items()) {
            if (item.isObject())
                data.children.push_back(element("chunk", item, depth + 1));
            else
                fmt::format_to(std::back_inserter(text), "{},", static_cast<i64>(item.number(-1)));
        }
        data.attributes.push_back({std::string(ownText), std::move(text)});
    }

    /// A list of names, types and values or, inside a class, a plain object.
    Tag properties(Json json, int depth) {
        Tag made = empty("properties");
        for (const auto& [name, value] : json.members())
            made.children.push_back(property("property", name, "", value, depth));
        for (const Json item : json.isArray() ? json.items() : std::vector<Json>())
            made.children.push_back(
                property("property", item["name"].text(), item["type"].text(), item["value"], depth));
        return made;
    }

    Tag property(std::string_view tag, std::string_view name, std::string_view type, Json value, int depth) {
        if (depth > nestingLimit) raise("values are nested more than {} deep", nestingLimit);
        if (value.isObject() || value.isArray()) type = value.isObject() ? "class" : "list";
        if (value.isBoolean() || value.isNumber()) type = value.isBoolean() ? "bool" : "float";
        Tag made = empty(tag);
        made.attributes = {{"name", std::string(name)}, {"type", std::string(type)}, {"value", scalar(value)}};
        if (value.isObject()) made.children.push_back(properties(value, depth + 1));
        for (const Json item : value.isArray() ? value.items() : std::vector<Json>())
            made.children.push_back(
                property("item", "", item["type"].text(), item.isObject() ? item["value"] : item, depth + 1));
        return made;
    }

    const std::string& file_;
};

} // namespace

Tag elementFromJson(const Source& source, std::string_view wanted) {
    const JsonDocument document(source);
    const std::string_view type = document.root()["type"].text();
    return JsonConverter(source.name).element(type.empty() ? wanted : type, document.root(), 0);
}

} // namespace clew::tiled
