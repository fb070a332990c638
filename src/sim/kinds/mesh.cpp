#include "sim/kinds/kinds.h"
#include "sim/kinds/sprite.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew {
namespace {

constexpr size_t vertexLimit = 65536;

struct MeshVertex {
    double x = 0;
    double y = 0;
    double u = 0;
    double v = 0;
    Color color;

    static const Type& describe() {
        using V = MeshVertex;
        static const Type type = record<V>("Vertex", "One point of a mesh.",
            {field("x", &V::x, "In the mesh's own units."), field("y", &V::y, "In the mesh's own units."),
                field("u", &V::u, "Where it is on the image, from 0 at the left to 1 at the right.").range(0, 1),
                field("v", &V::v, "The same, from the top.").range(0, 1),
                field("color", &V::color, "Multiplies the image there.")});
        return type;
    }
};

struct Mesh {
    std::vector<MeshVertex> vertices;
    std::vector<u32> triangles;
    bool strip = false;

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& self = context.partOf<Mesh>(thing);
        const std::optional<Region> region = thing.image.isNil()
                                                 ? std::nullopt
                                                 : std::optional(context.picture(thing.image, thing.frame));
        const size_t count = self.vertices.size();
        const auto addTriangle = [&](size_t a, size_t b, size_t c) {
            if (std::max({a, b, c}) >= count) return;
            const auto point = [&](size_t i) {
                const MeshVertex& vertex = self.vertices[i];
                return Painter::MeshPoint{{vertex.x, vertex.y}, {vertex.u, vertex.v}, vertex.color};
            };
            context.painter.meshQuad(region, {point(a), point(b), point(c), point(c)});
        };
        for (size_t i = 0; i + 2 < self.triangles.size(); i += 3)
            addTriangle(self.triangles[i] - 1, self.triangles[i + 1] - 1, self.triangles[i + 2] - 1);
        for (size_t i = 2; self.triangles.empty() && i < count; ++i) addTriangle(self.strip ? i - 2 : 0, i - 1, i);
    }

    static void setVertices(Tick& tick, Mesh& self, const std::vector<MeshVertex>& given) {
        if (given.size() > vertexLimit) raise("a mesh has {} vertices at most", vertexLimit);
        if (given.size() > self.vertices.size()) tick.memory.heap.charge(given.size() * sizeof(MeshVertex));
        self.vertices = given;
    }
    static void setTriangles(Tick& tick, Mesh& self, const std::vector<u32>& given) {
        if (given.size() % 3 != 0) raise("each triangle takes three numbers, and these are {}", given.size());
        if (given.size() > 6 * vertexLimit) raise("a mesh has {} triangles at most", 2 * vertexLimit);
        if (std::ranges::count(given, 0) > 0) raise("a mesh's vertices are numbered from 1");
        if (given.size() > self.triangles.size()) tick.memory.heap.charge(given.size() * sizeof(u32));
        self.triangles = given;
    }
    static void moveVertex(Mesh& self, u32 number, Vec2 to) {
        if (number < 1 || number > self.vertices.size())
            raise("this mesh has vertices 1 to {}, and no {}", self.vertices.size(), number);
        self.vertices[number - 1].x = to.x;
        self.vertices[number - 1].y = to.y;
    }

    static const Type& describe() {
        static const Type type = record<Mesh>("mesh", "Triangles, with an image or colours stretched across them.",
            {
                optionalImageField("Its picture, or nil."),
                field("vertices", &Mesh::vertices, "A list of them.")
                    .setBy(function<&setVertices>("vertices", "value")),
                field("triangles", &Mesh::triangles,
                    "Three numbers of vertices for each. With none, they fan out from the first vertex.")
                    .setBy(function<&setTriangles>("triangles", "value")),
                field("strip", &Mesh::strip,
                    "Whether, in place of that fan, each vertex makes one with the two before it."),
            },
            {function<&moveVertex>("moveVertex", "number, point", "Moves one of them.")});
        return type;
    }
};

} // namespace

void declareMesh(Api& api) {
    api.kind(
        {.type = &Mesh::describe(), .draw = Mesh::draw, .collides = false, .drawsOutside = true, .yieldsName = true});
}

} // namespace clew
