#include "import/models/accessor.h"

#include "content/assets/model.h"

#include <cstring>

namespace clew::models {
namespace {

/// Enough for the indices of the largest model.
constexpr size_t numberLimit = 8 * Model::vertexLimit;

template <class T> double componentAt(const u8* at, bool isNormalised) {
    T value;
    std::memcpy(&value, at, sizeof value);
    const auto number = static_cast<double>(value);
    return isNormalised && std::is_integral_v<T> ? maths::max(number / std::numeric_limits<T>::max(), -1) : number;
}

struct Layout {
    int componentType = 0;
    bool isNormalised = false;
    size_t width = 1;
    size_t count = 0;
};

std::vector<double> readView(const tinygltf::Model& file, int view, size_t offset, const Layout& layout) {
    double (*read)(const u8*, bool) = nullptr;
    switch (layout.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: read = componentAt<std::int8_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: read = componentAt<u8>; break;
    case TINYGLTF_COMPONENT_TYPE_SHORT: read = componentAt<std::int16_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: read = componentAt<u16>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: read = componentAt<u32>; break;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: read = componentAt<float>; break;
    default: raise("an accessor has the component type {}, which glTF does not", layout.componentType);
    }
    const std::span<const u8> bytes = bytesOfView(file, view);
    const size_t size = tinygltf::GetComponentSizeInBytes(layout.componentType);
    const size_t given = file.bufferViews[view].byteStride;
    const size_t stride = given == 0 ? size * layout.width : given;
    if (layout.count > 0 &&
        (offset > bytes.size() || (layout.count - 1) * stride + size * layout.width > bytes.size() - offset))
        raise("an accessor runs past the end of buffer view {}", view);
    std::vector<double> values;
    values.reserve(layout.count * layout.width);
    for (size_t i = 0; i < layout.count; ++i) {
        for (size_t j = 0; j < layout.width; ++j)
            values.push_back(read(&bytes[offset + i * stride + j * size], layout.isNormalised));
    }
    return values;
}

} // namespace

std::span<const u8> bytesOfView(const tinygltf::Model& file, int view) {
    const tinygltf::BufferView& part = itemOf(file.bufferViews, view, "buffer view");
    const std::span<const u8> whole = itemOf(file.buffers, part.buffer, "buffer").data;
    if (part.byteOffset > whole.size() || part.byteLength > whole.size() - part.byteOffset)
        raise("buffer view {} runs past the end of its buffer", view);
    return whole.subspan(part.byteOffset, part.byteLength);
}

Numbers::Numbers(const tinygltf::Model& file, int accessor, size_t least, size_t most, std::string_view what) {
    const tinygltf::Accessor& source = itemOf(file.accessors, accessor, "accessor");
    width = tinygltf::GetNumComponentsInType(source.type);
    if (width < least || width > most) raise("its {} have {} numbers each, where {} belong", what, width, most);
    if (source.count > numberLimit / width)
        raise("its {} have more than {} numbers, which is the limit", what, numberLimit);
    Layout layout{source.componentType, source.normalized, width, source.count};
    values = source.bufferView < 0 ? std::vector<double>(source.count * width)
                                   : readView(file, source.bufferView, source.byteOffset, layout);
    if (const auto& sparse = source.sparse; sparse.isSparse) {
        layout.count = sparse.count;
        if (layout.count > source.count) raise("a sparse accessor replaces more than it has");
        const std::vector<double> places = readView(file, sparse.indices.bufferView, sparse.indices.byteOffset,
            {sparse.indices.componentType, false, 1, layout.count});
        const std::vector<double> changes = readView(file, sparse.values.bufferView, sparse.values.byteOffset, layout);
        for (size_t i = 0; i < places.size(); ++i) {
            if (!(places[i] >= 0 && places[i] < static_cast<double>(source.count)))
                raise("a sparse accessor replaces an element that it does not have");
            std::copy_n(&changes[i * width], width, &values[static_cast<size_t>(places[i]) * width]);
        }
    }
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        raise("some of its {} are infinite, or not numbers", what);
}

} // namespace clew::models
