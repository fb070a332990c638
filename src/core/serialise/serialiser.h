#pragma once

// The walk behind saves and hashes: a described object as bytes.

#include "core/bytes/bytes.h"
#include "core/describe/ref.h"

namespace clew {

enum class Keying : u8 {
    ByPosition, ///< Field after field. Another build needs a TypeTable to read it.
    ByName,     ///< Outlives changes to the type: unknown fields are skipped and missing ones keep their defaults.
    ForHash,    ///< Never read back. The bytes stay the same when fields and choices are added or reordered.
};

/// Follows a walk, to name what one of its bytes belongs to.
struct Trail {
    size_t target = 0;
    std::string path;
    std::optional<std::string> found;
};

class Serialiser {
public:
    explicit Serialiser(ByteWriter& writer, Keying keying = Keying::ByPosition) : out(writer), keying_(keying) {}
    Serialiser(const Serialiser&) = delete;
    Serialiser& operator=(const Serialiser&) = delete;
    virtual ~Serialiser() = default;

    virtual void serialise(const Type& type, const void* object);

    /// Runs `write`, with `label()` added to the trail's path if there is a trail.
    template <class Label, class Write> void under(Label label, Write write) {
        if (!trail) return write();
        const size_t length = trail->path.size();
        trail->path += label();
        write();
        if (!trail->found && out.size() > trail->target) trail->found = trail->path;
        trail->path.resize(length);
    }

    Trail* trail = nullptr;

protected:
    virtual void serialiseRef(Ref /*ref*/) {}
    ByteWriter& out;

private:
    void serialiseFields(const Type& type, const void* object);
    void serialiseChanges(const struct Layout& layout, const char* object);
    void serialiseForHash(const Layout& layout, const char* object);
    void serialiseList(const Type& type, const void* object);
    Keying keying_;
};

/// Trusts nothing that it reads: it refuses whatever a description's ranges and checks rule out.
class Deserialiser {
public:
    explicit Deserialiser(ByteReader& reader, Keying keying = Keying::ByPosition) : in(reader), keying_(keying) {}
    Deserialiser(const Deserialiser&) = delete;
    Deserialiser& operator=(const Deserialiser&) = delete;
    virtual ~Deserialiser() = default;

    /// `object` must be newly constructed.
    void deserialise(const Type& type, void* object);

protected:
    virtual Ref deserialiseRef(Holds /*holds*/) { return {}; }
    /// The type that an Any may hold under this name, or null.
    virtual const Type* findType(std::string_view /*name*/) { return nullptr; }
    // Ranges are for what scripts give. The engine's own arithmetic may leave one, and that must not cost a save.
    static double finite(double number);
    static void fitToRange(const Field& field, const Type& type, void* at);
    ByteReader& in;

private:
    void deserialiseFields(const Type& type, void* object);
    void deserialiseChanges(const struct Layout& layout, char* object);
    void deserialiseField(const Field& field, const Type& type, void* at);
    void deserialiseContainer(const Type& type, void* object);
    Keying keying_;
    int depth_ = 0;
};

/// For a struct that holds no script value.
template <class T> std::string serialiseByName(const T& object) {
    ByteWriter out;
    Serialiser(out, Keying::ByName).serialise(T::describe(), &object);
    return std::string(out.bytes());
}

template <class T> T deserialiseByName(std::string_view bytes) {
    ByteReader in(bytes);
    T object;
    Deserialiser(in, Keying::ByName).deserialise(T::describe(), &object);
    return object;
}

/// Of a struct that holds no script value. No change to its description that leaves it the same changes this.
u64 hashValue(const Type& type, const void* object);

/// Changes whenever the bytes of a `type` packed by position would mean something else.
u64 hashLayout(const Type& type);

} // namespace clew
