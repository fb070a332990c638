#include "import/tiled/element.h"

#include "core/strings.h"

#include <pugixml.hpp>

namespace clew::tiled {
namespace {

class XmlReader {
public:
    explicit XmlReader(const Source& source) : source_(source) {}

    Tag read() {
        pugi::xml_document document;
        const pugi::xml_parse_result result = document.load_buffer(
            source_.text.data(), source_.text.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result)
            throw Misread(
                source_.problem(result.offset, fmt::format("this is not valid XML: {}", result.description())));
        return convert(document.document_element(), 0);
    }

private:
    Tag convert(const pugi::xml_node& node, int depth) {
        for (; passed_ < node.offset_debug(); ++passed_) line_ += source_.text[passed_] == '\n' ? 1 : 0;
        Tag made{.name = node.name(), .place = {source_.name, line_, 1}};
        if (depth > nestingLimit)
            throw Misread(made.place.problem(fmt::format("elements are nested more than {} deep", nestingLimit)));
        for (const pugi::xml_attribute& each : node.attributes())
            made.attributes.push_back({each.name(), each.value()});
        if (!node.text().empty()) made.attributes.push_back({std::string(ownText), node.text().get()});
        for (const pugi::xml_node& child : node) {
            if (child.type() == pugi::node_element) made.children.push_back(convert(child, depth + 1));
        }
        return made;
    }

    const Source& source_;
    ptrdiff_t passed_ = 0;
    u32 line_ = 1;
};

Datum valueOfProperty(const Tag& property) {
    const std::string_view type = property["type"];
    const std::string_view text = property.find("value") ? property["value"] : property[ownText];
    if (type == "int" || type == "float" || type == "object") return Datum::of(numberIn(property, "value"));
    if (type == "bool") return Datum::boolean(text == "true" || text == "1");
    if (type == "color")
        return text.empty() ? Datum() : Datum::of(colorIn(property, "value").value_or(colors::white).text());
    if (type == "class" || type == "list") {
        Datum table = Datum::table();
        addProperties(property, table);
        for (const Tag& item : property.children) {
            if (item.name == "item") table.items.push_back(valueOfProperty(item));
        }
        return table;
    }
    // The game may have a use of its own for a file that is not in its folder.
    std::string path(text);
    if (type == "file" && !text.empty()) errorOf([&] { path = pathIn(property, "value"); });
    return Datum::of(path);
}

} // namespace

Tag readElement(const GameFiles& files, const std::string& path, std::string_view wanted) {
    const Source source = sourceOf(files, path);
    Tag root = placed({path}, [&] {
        return trim(source.text).starts_with('{') ? elementFromJson(source, wanted) : XmlReader(source).read();
    });
    if (root.name != wanted)
        throw Misread(root.place.problem(fmt::format("expected a Tiled {}, and this is a {:.32}", wanted, root.name)));
    return root;
}

double numberIn(const Tag& element, std::string_view key, double otherwise) {
    const std::string_view text = element[key];
    const std::optional<double> number = text.empty() ? otherwise : parseNumber(text);
    if (!number || !(std::fabs(*number) <= 1e12))
        throw Misread(element.place.problem(fmt::format("expected a number for {}, got '{:.32}'", key, text)));
    return *number;
}

i32 integerIn(const Tag& element, std::string_view key, i32 otherwise) {
    const double number = numberIn(element, key, otherwise);
    if (std::fabs(number) > 1 << 28)
        throw Misread(element.place.problem(fmt::format("{} is too large for {}", number, key)));
    return static_cast<i32>(number);
}

std::optional<Color> colorIn(const Tag& element, std::string_view key) {
    std::string_view digits = element[key];
    if (digits.starts_with('#')) digits.remove_prefix(1);
    if (digits.empty()) return std::nullopt;
    const size_t alpha = digits.size() == 8 ? 2 : 0;
    return placed(element.place,
        [&] { return Color::parse(fmt::format("#{}{}", digits.substr(alpha), digits.substr(0, alpha))); });
}

std::string pathIn(const Tag& element, std::string_view key) {
    return GameFiles::resolve(element.place.file, element[key]);
}

void addProperties(const Tag& element, Datum& table) {
    const Tag* properties = element.child("properties");
    if (!properties) return;
    if (properties->children.size() > 10'000)
        throw Misread(element.place.problem("this has over 10,000 properties, which is the limit"));
    for (const Tag& property : properties->children) table.set(property["name"], valueOfProperty(property));
}

} // namespace clew::tiled
