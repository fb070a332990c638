#include "core/maths.h"
#include "core/strings.h"
#include "import/tiled/reader.h"

namespace clew::tiled {
namespace {

/// What an instance says takes the place of what its template does.
Tag overTemplate(const Tag& instance, const Tag& base) {
    Tag merged = instance;
    merged.attributes.insert(merged.attributes.end(), base.attributes.begin(), base.attributes.end());
    merged.children.insert(merged.children.end(), base.children.begin(), base.children.end());
    return merged;
}

std::vector<Vec2> pointsOf(const Tag& shape, Vec2 from) {
    const std::vector<std::string_view> words = splitWords(shape["points"], ", \n\t");
    std::vector<Vec2> points;
    for (size_t i = 0; i + 1 < words.size(); i += 2) {
        const Vec2 point{parseNumber(words[i]).value_or(NAN), parseNumber(words[i + 1]).value_or(NAN)};
        if (!(point.length() < 1e12)) raise("expected a point, got '{:.16},{:.16}'", words[i], words[i + 1]);
        points.push_back(from + point);
    }
    return points;
}

/// On an isometric map, an object is measured along the grid, in cells' heights.
void project(MapObject& object, const TileGrid& grid) {
    const auto onScreen = [&](Vec2 p) {
        return Vec2{grid.originX + (p.x - p.y) * grid.cell.x / grid.cell.y / 2, (p.x + p.y) / 2};
    };
    const Vec2 share{object.origin.x * object.w, object.origin.y * object.h};
    const Vec2 corner = onScreen(Vec2{object.x, object.y} + share) - share;
    if (object.shape != "tile" && object.shape != "text" && object.shape != "point") {
        const double rotation = std::exchange(object.rotation, 0);
        object.points = object.outline();
        object.rotation = rotation;
        for (Vec2& point : object.points) point = onScreen(point);
        if (object.shape != "polyline") object.shape = "polygon";
        object.w = object.h = 0;
    }
    object.x = corner.x;
    object.y = corner.y;
}

} // namespace

void MapReader::readObjects(const Tag& group, MapLayer& layer) {
    layer.sort = MapLayer::Sort::Objects;
    if (layer.parallax != Vec2{1, 1})
        out_.warn(group.place,
            fmt::format(
                "parallax is not supported for objects, so those of the layer '{}' move with the map", layer.name));
    for (const Tag& element : group.children) {
        if (element.name != "object") continue;
        MapObject& object = layer.objects.emplace_back(readObject(element, tilesets_));
        if (map_.grid.shape == GridShape::Isometric) project(object, map_.grid);
        object.x += layer.offset.x;
        object.y += layer.offset.y;
        for (Vec2& point : object.points) point = point + layer.offset;
    }
    if (group["draworder"] != "index")
        std::ranges::stable_sort(
            layer.objects, {}, [](const MapObject& object) { return object.y + object.origin.y * object.h; });
}

const MapReader::Template& MapReader::templateAt(const std::string& path) {
    if (const auto found = templates_.find(path); found != templates_.end()) return found->second;
    if (++templateDepth_ > 4) raise("templates and tilesets lead to each other without end");
    const Tag root = readElement(files_, path, "template");
    const Tag* object = root.child("object");
    if (!object) raise("the template '{}' has no object", path);
    Template made{*object, readTilesets(root)};
    --templateDepth_;
    return templates_[path] = std::move(made);
}

MapObject MapReader::readObject(const Tag& own, const TilesetTable& tilesets) {
    return placed(own.place, [&] {
        const Template* base = own["template"].empty() ? nullptr : &templateAt(pathIn(own, "template"));
        const Tag element = base ? overTemplate(own, base->object) : own;
        countCells(cells_, 64 * (element.children.size() + 1));
        MapObject object{.id = Datum::of(numberIn(element, "id")),
            .name = std::string(element["name"]),
            .kind = std::string(element[element["class"].empty() ? "type" : "class"]),
            .x = numberIn(element, "x"),
            .y = numberIn(element, "y"),
            .w = maths::max(0, numberIn(element, "width")),
            .h = maths::max(0, numberIn(element, "height")),
            .rotation = numberIn(element, "rotation"),
            .alpha = maths::clamp(numberIn(element, "opacity", 1), 0, 1),
            .visible = flagIn(element, "visible", true)};
        const auto shape = std::ranges::find_if(element.children, [](const Tag& child) {
            return child.name == "ellipse" || child.name == "capsule" || child.name == "point" ||
                   child.name == "text" || child.name.starts_with("poly");
        });
        if (shape != element.children.end()) {
            object.shape = shape->name;
            object.points = pointsOf(*shape, {object.x, object.y});
            if (object.shape == "text") object.text = textOf(*shape, object);
        }
        if (const CellCode code{static_cast<u32>(static_cast<i64>(numberIn(element, "gid")))}; !code.isEmpty()) {
            takeTile(object, code, base && !own.find("gid") ? base->tilesets : tilesets);
            if (code.has(CellCode::swapped))
                out_.warn(own.place, "a diagonal flip is not supported for objects; rotate it instead");
        }
        if (base) addProperties(base->object, object.properties);
        addProperties(own, object.properties);
        if (const Datum& solid = object.properties["solid"]; !solid.isNil() && !solid.isTrue()) object.solids.clear();
        return object;
    });
}

void MapReader::takeTile(MapObject& object, CellCode code, const TilesetTable& tilesets) const {
    auto entry = tilesets.upper_bound(code.tile() + 1);
    if (entry == tilesets.begin() || code.tile() + 1 - (--entry)->first >= entry->second->tileset.count)
        raise("no tileset has this object's tile");
    const auto& [tileset, facts, named] = *entry->second;
    object.shape = "tile";
    object.image = tileset.image;
    object.frame = code.tile() + 1 - entry->first;
    object.flipX = code.has(CellCode::flipX);
    object.flipY = code.has(CellCode::flipY);
    const Vec2 size = tileset.sizeOf(object.frame);
    if (object.w == 0) object.w = size.x;
    if (object.h == 0) object.h = size.y;

    const std::string_view usual = map_.grid.shape == GridShape::Isometric ? "bottom" : "bottomleft";
    const std::string_view alignment = named.empty() || named == "unspecified" ? usual : named;
    // The tileset's offset moves the picture, and not the point that it turns about.
    object.origin = {(alignment.ends_with("left")       ? 0
                         : alignment.ends_with("right") ? 1
                                                        : 0.5) -
                         tileset.offset.x / size.x,
        (alignment.starts_with("top")         ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5) -
            tileset.offset.y / size.y};
    object.x -= object.origin.x * object.w;
    object.y -= object.origin.y * object.h;

    const auto own = std::ranges::find(facts, object.frame, &TileFacts::number);
    if (own == facts.end()) return;
    object.properties = own->properties;
    if (own->collides()) object.solids = own->outlinesIn(size);
    if (own->collides() && object.solids.empty()) object.solids = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    if (own->collides()) object.solidKind = own->kind;
    if (object.kind.empty()) object.kind = own->kind;
    if (own->animation) object.clip = own->animation->name;
}

Datum MapReader::textOf(const Tag& text, MapObject& object) {
    for (const char* style : {"italic", "underline", "strikeout"}) {
        if (flagIn(text, style)) out_.warn(text.place, fmt::format("{} is not supported for text objects", style));
    }
    if (!text["fontfamily"].empty() && text["fontfamily"] != "sans-serif")
        out_.warn(text.place, fmt::format("the system's font '{:.64}' cannot ship with a game; give the object a "
                                          "property 'font' that names a file",
                                  text["fontfamily"]));
    const std::string_view align = text["halign"];
    Datum made = Datum::table();
    made.set("text", Datum::of(text[ownText]));
    made.set("size", Datum::of(maths::max(0, numberIn(text, "pixelsize", 16))));
    made.set("color", Datum::of(colorIn(text, "color").value_or(colors::black).text()));
    made.set("bold", Datum::boolean(flagIn(text, "bold")));
    made.set("wrap", Datum::of(flagIn(text, "wrap") ? object.w : 0));
    made.set("align", Datum::of(align == "center" || align == "right" ? align : "left"));
    made.set("originY", Datum::of(text["valign"] == "bottom" ? 1 : text["valign"] == "center" ? 0.5 : 0));
    return made;
}

} // namespace clew::tiled
