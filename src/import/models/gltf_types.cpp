// The types of a glTF file's properties. Those that are not listed may be anything.

#include "core/bytes/bytes.h"
#include "core/strings.h"
#include "import/json.h"
#include "import/models/gltf_reader.h"

namespace clew::models {
namespace {

/// For each kind of object, pairs of a property and its type. "[t" is a list of t, and "*" is every property.
const std::map<std::string_view, std::string_view> gltfSchema = {
    {"file", "asset asset scene count scenes [scene nodes [node meshes [mesh materials [material textures [texture "
             "images [image samplers [sampler skins [skin animations [animation accessors [accessor bufferViews [view "
             "buffers [buffer extensionsUsed [text extensionsRequired [text"},
    {"asset", "version text"},
    {"scene", "nodes [count"},
    {"node", "children [count mesh count skin count matrix [number translation [number rotation [number scale [number"},
    {"mesh", "primitives [primitive"},
    {"primitive", "attributes attributes indices count material count mode count targets [attributes"},
    {"attributes", "* count"},
    {"material", "pbrMetallicRoughness pbr normalTexture use occlusionTexture use emissiveTexture use "
                 "emissiveFactor [number alphaMode text alphaCutoff number doubleSided boolean"},
    {"pbr", "baseColorFactor [number baseColorTexture use metallicFactor number roughnessFactor number "
            "metallicRoughnessTexture use diffuseFactor [number diffuseTexture use"},
    {"use", "index count texCoord count scale number strength number"},
    {"transform", "offset [number rotation number scale [number texCoord count"},
    {"texture", "sampler count source count"},
    {"image", "uri text bufferView count"},
    {"sampler", "magFilter count minFilter count wrapS count wrapT count"},
    {"skin", "joints [count inverseBindMatrices count"},
    {"animation", "channels [channel samplers [keys"},
    {"channel", "sampler count target target"},
    {"target", "node count path text"},
    {"keys", "input count output count interpolation text"},
    {"accessor", "bufferView count byteOffset count componentType count normalized boolean count count type text "
                 "sparse sparse"},
    {"sparse", "count count indices accessor values accessor"},
    {"view", "buffer count byteOffset count byteLength count byteStride count"},
    {"buffer", "uri text byteLength count"},
    {"extensions", "KHR_texture_transform transform KHR_materials_pbrSpecularGlossiness pbr EXT_texture_webp texture"},
};

/// Nothing if it is of that type.
const char* wantedFor(Json value, std::string_view type) {
    if (type.starts_with('[')) return value.isArray() ? nullptr : "a list";
    if (type == "count") return value.isCount() ? nullptr : "a whole number with no sign or point";
    if (type == "number") return value.isNumber() ? nullptr : "a number";
    if (type == "text") return value.isText() ? nullptr : "a string";
    if (type == "boolean") return value.isBoolean() ? nullptr : "true or false";
    return value.isObject() ? nullptr : "an object";
}

void checkProperty(Json value, std::string_view type, const std::string& where, int depth) {
    if (const char* wanted = wantedFor(value, type))
        raise("it is not sound glTF: its {:.200} should be {}", where.substr(1), wanted);
    if (depth > nestingLimit) raise("its extensions are nested too deeply");
    if (type.starts_with('[')) {
        for (size_t i = 0; const Json item : value.items())
            checkProperty(item, type.substr(1), fmt::format("{}[{}]", where, i++), depth + 1);
    }
    if (!value.isObject()) return;
    std::vector<std::string_view> words = splitWords(gltfSchema.at(type));
    words.insert(words.end(), {"name", "text", "extensions", "extensions"});
    for (const auto& [key, member] : value.members()) {
        size_t i = 0;
        while (i < words.size() && words[i] != key && words[i] != "*") i += 2;
        // Some exporters write null for what they leave out.
        if (i < words.size() && member)
            checkProperty(member, words[i + 1], fmt::format("{}.{}", where, key), depth + 1);
    }
}

} // namespace

void checkGltfTypes(const std::string& path, std::string_view bytes) {
    if (bytes.starts_with("glTF")) {
        bytes = bytes.substr(20, ByteReader(bytes.substr(12)).fixed<u32>());
        // It should be padded with spaces, but may be with zeros.
        bytes = bytes.substr(0, bytes.find('\0'));
    }
    Result<Source> source = Source::fromBytes(path, bytes);
    if (!source) throw Misread(source.problem());
    checkProperty(JsonDocument(*source).root(), "file", "", 0);
}

} // namespace clew::models
