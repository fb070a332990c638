// What a glTF file's materials, textures and vertex colours must come to.

#include "core/bytes/bytes.h"
#include "support/from_above.h"

namespace clew::testing {
namespace {

/// A square that fills the view from above. Its vertex colours go from red in the west to clear green in the east.
/// Accessors 3 and 4 are of a red one that is folded back under itself.
Files sheetModel(std::string_view material, std::string_view attributes = R"("POSITION": 0, "TEXCOORD_0": 1)",
    std::string_view sampler = R"("magFilter": 9728)") {
    ByteWriter out;
    out.fixed(std::array<float, 12>{-2, 0, -2, -2, 0, 2, 2, 0, -2, 2, 0, 2});
    out.fixed(std::array<float, 8>{0, 0, 0, 1, 1, 0, 1, 1});
    out.fixed(std::array<float, 16>{1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0});
    out.fixed(std::array<float, 18>{-9, 1, -9, -9, 1, 9, 3, 1, -9, 3, 1, 9, -9, 0, -9, -9, 0, 9});
    out.fixed(
        std::array<u8, 24>{255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 0, 255, 0, 0, 0});
    Bitmap image = fromLetters("RG\nBY\n");
    image.at(1, 0).a = 160;
    image.at(0, 1).a = 96;
    image.at(1, 1).a = 0;
    return {{"sheet.bin", std::string(out.bytes())}, {"sheet.png", image.png()},
        {"sheet.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}],
            "meshes": [{{"primitives": [{{"mode": 5, "material": 0, "attributes": {{{}}}}}]}}], "materials": [{{{}}}],
            "textures": [{{"source": 0, "sampler": 0}}], "samplers": [{{{}}}], "images": [{{"uri": "sheet.png"}}],
            "buffers": [{{"uri": "sheet.bin", "byteLength": 240}}], "bufferViews": [{{"buffer": 0, "byteLength": 240}}],
            "accessors": [{{"bufferView": 0, "count": 4, "type": "VEC3", "componentType": 5126}},
                {{"bufferView": 0, "byteOffset": 48, "count": 4, "type": "VEC2", "componentType": 5126}},
                {{"bufferView": 0, "byteOffset": 80, "count": 4, "type": "VEC4", "componentType": 5126}},
                {{"bufferView": 0, "byteOffset": 144, "count": 6, "type": "VEC3", "componentType": 5126}},
                {{"bufferView": 0, "byteOffset": 216, "count": 6, "type": "VEC4", "componentType": 5121,
                    "normalized": true}}]}})",
                           attributes, material, sampler)}};
}

const std::string sheet = R"(local sheet = put("model", 2, 2, { file = "sheet.gltf" }) )";
const std::string withTexture = R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})";
constexpr std::string_view withColors = R"("POSITION": 0, "COLOR_0": 2)";

void expectColor(Color seen, int red, int green, int blue) {
    EXPECT_NEAR(seen.r, red, 3);
    EXPECT_NEAR(seen.g, green, 3);
    EXPECT_NEAR(seen.b, blue, 3);
}

TEST(Materials, AnOpaqueOneShowsAllOfItsTextureHoweverThatIsMovedAndWrapped) {
    EXPECT_EQ(seenFromAbove(sheet, sheetModel(withTexture)), "RRGG RRGG BBYY BBYY ");
    const auto moved = [](std::string_view transform, std::string_view wraps) {
        return seenFromAbove(
            sheet, sheetModel(fmt::format(R"("pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0,
                "extensions": {{"KHR_texture_transform": {{{}}}}}}}}})",
                                  transform),
                       R"("POSITION": 0, "TEXCOORD_0": 1)", fmt::format(R"({} "magFilter": 9728)", wraps)));
    };
    EXPECT_EQ(moved(R"("scale": [2, 2])", ""), "RGRG BYBY RGRG BYBY ");
    EXPECT_EQ(moved(R"("scale": [2, 2])", R"("wrapS": 33648, "wrapT": 33071,)"), "RGGR BYYB BYYB BYYB ");
    EXPECT_EQ(moved(R"("offset": [0, 1], "rotation": 1.5707963)", ""), "BBRR BBRR YYGG YYGG ");
    const Files halved = sheetModel(
        R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [0.5, 1, 1, 0]})");
    expectColor(pictureFromAbove(sheet, halved).at(12, 12), 186, 255, 0);
}

TEST(Materials, AMaskIsThereOrNotAndSoIsItsShadow) {
    const std::string masked = withTexture + R"(, "alphaMode": "MASK")";
    const std::string floor = "floor().z = -1 ";
    EXPECT_EQ(seenFromAbove(floor + sheet, sheetModel(masked)), "RRGG RRGG WWWW WWWW ");
    EXPECT_EQ(seenFromAbove(floor + sheet, sheetModel(masked + R"(, "alphaCutoff": 0.25)")), "RRGG RRGG BBWW BBWW ");
    EXPECT_EQ(seenFromAbove(floor + sheet, sheetModel(R"("alphaMode": "MASK")", withColors)), "??WW ??WW ??WW ??WW ");
    EXPECT_EQ(seenFromAbove(floor + sheet + R"(sheet.z, scene.sunPitch = 9, 90
        scene.skyLight, scene.groundLight, scene.sunColor = "#000", "#000", "#fff")",
                  sheetModel(masked)),
        ".... .... WWWW WWWW ");

    const Bitmap fading = pictureFromAbove(sheet + "sheet.alpha = 0.5", sheetModel(masked));
    expectColor(fading.at(12, 4), 0, 128, 0);
    expectColor(fading.at(4, 12), 0, 0, 0);
}

TEST(Materials, ABlendedOneMixesByItsAlphaWithItsFarSideFirst) {
    const Bitmap seen = pictureFromAbove(
        sheet + "floor().z = -1", sheetModel(withTexture + R"(, "alphaMode": "BLEND")"));
    expectColor(seen.at(4, 4), 255, 0, 0);
    expectColor(seen.at(12, 4), 95, 255, 95);
    expectColor(seen.at(4, 12), 159, 159, 255);
    expectColor(seen.at(12, 12), 255, 255, 255);

    // Fog turns its far side blue.
    const Files folded = sheetModel(R"("alphaMode": "BLEND", "doubleSided": true)", R"("POSITION": 3, "COLOR_0": 4)");
    EXPECT_EQ(seenFromAbove(sheet + R"(camera3d.distance, camera3d.fov = 40, 5
        scene.fogNear, scene.fogFar, scene.fogColor = 39.1, 39.11, "#00f")",
                  folded),
        "RRRR RRRR RRRR RRRR ");
}

TEST(Materials, VertexColoursMixAsLightDoes) {
    const Bitmap opaque = pictureFromAbove(sheet, sheetModel("", withColors));
    expectColor(opaque.at(8, 8), 181, 191, 0);
    expectColor(opaque.at(15, 8), 53, 251, 0);
    expectColor(pictureFromAbove(sheet, sheetModel(R"("alphaMode": "BLEND")", withColors)).at(8, 8), 85, 90, 0);
}

TEST(Materials, APropertyOfTheWrongTypeIsNamed) {
    const auto problemWith = [](std::string_view material) {
        return problemsOf(fromAbove(sheet, sheetModel(material)));
    };
    EXPECT_THAT(problemWith(R"("pbrMetallicRoughness": [])"),
        HasSubstr("sheet.gltf: it is not sound glTF: its materials[0].pbrMetallicRoughness should be an object"));
    EXPECT_THAT(problemWith(R"("emissiveFactor": {})"), HasSubstr("emissiveFactor should be a list"));
    EXPECT_THAT(problemWith(R"("alphaCutoff": "0.5")"), HasSubstr("alphaCutoff should be a number"));
    EXPECT_THAT(problemWith(R"("doubleSided": 1)"), HasSubstr("doubleSided should be true or false"));
    EXPECT_THAT(problemWith(R"("name": 42)"), HasSubstr("name should be a string"));
    EXPECT_THAT(problemWith(R"("normalTexture": {"index": -1})"), HasSubstr("index should be a whole number"));
    EXPECT_THAT(problemWith(R"("normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": ""}})"),
        HasSubstr("KHR_texture_transform should be an object"));
    EXPECT_EQ(problemWith(R"("name": null, "extras": {"name": 42}, "extensions": {"OTHER": 1})"), "");
}

} // namespace
} // namespace clew::testing
