#include "import/imported.h"

#include "content/assets/bitmap.h"
#include "core/describe.h"
#include "import/aseprite/aseprite.h"
#include "import/media/media.h"

namespace clew {

void Imported::warn(const Place& place, std::string message) {
    if (std::ranges::find(warnings, message, &Warning::message) == warnings.end() && warnings.size() < 100)
        warnings.push_back({place.file, place.line, std::move(message)});
}

std::string Imported::addPicture(const std::string& image, const Rect& part, std::optional<Color> transparent) {
    std::string name = fmt::format(
        "{}#@{},{},{},{}{}", image, part.x, part.y, part.w, part.h, transparent ? transparent->text() : "");
    assets.push_back({name, {.frames = {part}, .sources = {image}, .transparent = transparent}});
    return name;
}

Source sourceOf(const GameFiles& files, const std::string& path) {
    Result<Source> source = Source::fromBytes(path, files.open(path));
    if (!source) throw Misread(source.problem());
    return std::move(*source);
}

Rect measureImage(const GameFiles& files, const std::string& path, std::optional<Vec2> ifDamaged) {
    const std::string bytes = files.open(path);
    if (const ForeignFormat* format = ForeignFormat::ofFile(path)) raise("'{}' is {}", path, format->refusal());
    Rect size;
    const std::optional<std::string> why = errorOf([&] {
        size = aseprite::isFile(path) ? aseprite::measure(bytes)
               : media::isWebP(bytes) ? media::measureWebP(bytes)
                                      : Bitmap::measure(bytes);
    });
    if (!why) return size;
    if (!ifDamaged || ifDamaged->x < 1 || ifDamaged->y < 1) throw Misread(Place{path}.problem(*why));
    return Rect{0, 0, ifDamaged->x, ifDamaged->y}.clipped({0, 0, Bitmap::sideLimit, Bitmap::sideLimit});
}

void countCells(u64& total, u64 more) {
    if ((total += more) > CellArea::cellLimit * 8) raise("the layers have over 128 million cells, which is the limit");
}

const Type& Imported::Named::describe() {
    static const Type type = record<Named>(
        "Named", "", {internal("name", &Named::name), internal("asset", &Named::asset)});
    return type;
}

const Type& Imported::Warning::describe() {
    static const Type type = record<Warning>("Warning", "",
        {internal("file", &Warning::file), internal("line", &Warning::line), internal("message", &Warning::message)});
    return type;
}

const Type& Imported::describe() {
    static const Type type = record<Imported>("Imported", "",
        {internal("assets", &Imported::assets), internal("maps", &Imported::maps),
            internal("warnings", &Imported::warnings), internal("converted", &Imported::converted)});
    return type;
}

} // namespace clew
