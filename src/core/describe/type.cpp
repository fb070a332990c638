#include "core/describe/type.h"

#include "core/describe.h"
#include "core/diagnostic.h"
#include "core/strings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

namespace clew {
namespace {

/// Calls `visit` with `at` as a pointer to the C++ type that a numeric description stands for.
template <class Visit> auto visitNumber(const Type& type, void* at, Visit visit) {
    if (type.form == Form::Number)
        return type.size == 8 ? visit(static_cast<double*>(at)) : visit(static_cast<float*>(at));
    if (type.size == 1) return visit(static_cast<u8*>(at));
    if (type.size == 2) return visit(static_cast<u16*>(at));
    if (type.size == 4) return type.isSigned ? visit(static_cast<i32*>(at)) : visit(static_cast<u32*>(at));
    return type.isSigned ? visit(static_cast<i64*>(at)) : visit(static_cast<u64*>(at));
}

} // namespace

Field&& Field::with(unsigned more) && noexcept {
    traits |= more;
    return static_cast<Field&&>(*this);
}

Field&& Field::range(double least, double most) && noexcept {
    min = least;
    max = most;
    return static_cast<Field&&>(*this);
}

Field&& Field::setBy(const Function& function) && noexcept {
    setter = function;
    traits &= ~ReadOnly;
    return static_cast<Field&&>(*this);
}

Field&& Field::naming(TypeGetter definition) && noexcept {
    names = definition;
    return static_cast<Field&&>(*this);
}

void Field::checkRange(double number) const {
    if (number >= min && number <= max) return;
    if (std::isnan(number)) raise("'{}' must be a number, not nan", name);
    if (number < min && max == largestNumber) raise("'{}' must be at least {}, not {}", name, min, number);
    raise("'{}' must be from {} to {}, not {}", name, min, max, number);
}

const Field* Type::findField(std::string_view fieldName) const {
    const auto found = std::ranges::find_if(
        fields, [&](const Field& f) { return f.name == fieldName && !f.has(Internal); });
    return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string_view> Type::memberNames() const {
    std::vector<std::string_view> names;
    for (const Field& field : fields) {
        if (!field.has(Internal)) names.push_back(field.name);
    }
    for (const Function& function : functions) {
        if (!function.isInternal()) names.push_back(function.name);
    }
    return names;
}

double Type::readNumber(const void* at) const {
    return visitNumber(*this, const_cast<void*>(at), [](auto* number) { return static_cast<double>(*number); });
}

void Type::writeNumber(void* at, double number) const {
    if (std::isnan(number)) raise("expected a number, got nan");
    if (form != Form::Number && number != std::floor(number)) raise("expected a whole number, got {}", number);
    visitNumber(*this, at, [&]<class T>(T* target) {
        const double least = std::max(static_cast<double>(std::numeric_limits<T>::lowest()), -largestNumber);
        const double most = std::min(static_cast<double>(std::numeric_limits<T>::max()), largestNumber);
        if (number < least || number > most) raise("expected a number from {} to {}, got {}", least, most, number);
        *target = static_cast<T>(number);
    });
}

u8 Type::choose(std::string_view choice) const {
    const auto found = std::ranges::find(choices, choice);
    if (found == choices.end()) raise("'{}' is not a valid {}{}", choice, name, suggestion(choice, choices));
    return static_cast<u8>(found - choices.begin());
}

namespace detail {

Type makeType(std::string_view name, DocText doc, Form form, const Storage& storage) noexcept {
    return {.name = name,
        .doc = doc,
        .form = form,
        .size = storage.size,
        .alignment = storage.alignment,
        .isSigned = storage.isSigned,
        .construct = storage.construct,
        .destroy = storage.destroy,
        .assign = storage.assign};
}

Type makeRecord(std::string_view name, DocText doc, const Storage& storage, std::initializer_list<Field> fields,
    std::initializer_list<Function> functions, const RecordOptions& options) noexcept {
    Type type = makeType(name, doc, Form::Record, storage);
    type.fields = fields;
    type.functions = functions;
    type.passing = options.passing;
    type.parse = options.parse;
    type.check = options.check;
    type.locate = options.locate;
    type.changed = options.changed;
    type.role = options.role;
    return type;
}

Type makeChoice(std::string_view name, DocText doc, std::initializer_list<std::string_view> names) noexcept {
    Type type = makeType(name, doc, Form::Choice, storageOf<u8>);
    type.choices = names;
    return type;
}

Function makeFunction(std::string_view name, std::string_view names, DocText doc, const Call& call) noexcept {
    // Kept here so that a Function needs no destructor, which would be most of a description's time to compile.
    static std::map<std::pair<const Call*, std::string_view>, std::vector<Parameter>> kept;
    static std::mutex keeping;
    const std::scoped_lock lock(keeping);
    std::vector<Parameter>& parameters = kept[{&call, names}];
    if (parameters.empty()) {
        std::ranges::copy_if(
            call.parameters, std::back_inserter(parameters), [](const Parameter& p) { return p.type; });
        // Names are matched from the end, so that a method need not name its own object.
        std::vector<std::string_view> words = splitWords(names, ",");
        CLEW_ASSERT(words.size() <= parameters.size(), "a function has more names than parameters");
        for (auto parameter = parameters.rbegin(); !words.empty(); ++parameter, words.pop_back())
            parameter->name = words.back();
    }
    return {.name = name, .doc = doc, .parameters = parameters, .result = call.result, .call = call.run};
}

Field makeField(std::string_view name, DocText doc, TypeGetter type, size_t offset) noexcept {
    return {.name = name, .doc = doc, .type = type, .offset = static_cast<u32>(offset)};
}

Field makeComputed(const Function& getter) noexcept {
    return {.name = getter.name, .doc = getter.doc, .type = getter.result, .traits = ReadOnly, .getter = getter};
}

} // namespace detail
} // namespace clew
