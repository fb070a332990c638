#include "import/json.h"

#include "import/imported.h"

#include <yyjson.h>

namespace clew {

Json Json::operator[](std::string_view key) const { return Json(yyjson_obj_getn(value_, key.data(), key.size())); }
Json::operator bool() const { return value_ && !yyjson_is_null(value_); }
bool Json::isArray() const { return yyjson_is_arr(value_); }
bool Json::isObject() const { return yyjson_is_obj(value_); }
bool Json::isNumber() const { return yyjson_is_num(value_); }
bool Json::isCount() const { return yyjson_is_uint(value_); }
bool Json::isText() const { return yyjson_is_str(value_); }
bool Json::isBoolean() const { return yyjson_is_bool(value_); }
bool Json::isTrue() const { return yyjson_is_true(value_); }
Json Json::at(size_t index) const { return Json(yyjson_arr_get(value_, index)); }

std::string_view Json::text() const {
    return yyjson_is_str(value_) ? std::string_view(yyjson_get_str(value_), yyjson_get_len(value_)) : "";
}

double Json::number(double otherwise, double most) const {
    const double value = isNumber() ? yyjson_get_num(value_) : otherwise;
    if (std::fabs(value) > most) raise("the number {} is too large", value);
    return value;
}

std::vector<Json> Json::items() const {
    std::vector<Json> found;
    for (const auto& [key, value] : members()) found.push_back(value);
    for (yyjson_arr_iter each = yyjson_arr_iter_with(value_); yyjson_val* item = yyjson_arr_iter_next(&each);)
        found.emplace_back(item);
    return found;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    std::vector<std::pair<std::string_view, Json>> found;
    for (yyjson_obj_iter each = yyjson_obj_iter_with(value_); yyjson_val* key = yyjson_obj_iter_next(&each);)
        found.emplace_back(Json(key).text(), yyjson_obj_iter_get_val(key));
    return found;
}

JsonDocument::JsonDocument(const Source& source, bool allowsComments) {
    const yyjson_read_flag flags = allowsComments ? YYJSON_READ_ALLOW_COMMENTS | YYJSON_READ_ALLOW_TRAILING_COMMAS : 0;
    yyjson_read_err error;
    document_ = {yyjson_read_opts(const_cast<char*>(source.text.data()), source.text.size(), flags, nullptr, &error),
        yyjson_doc_free};
    if (!document_) throw Misread(source.problem(error.pos, fmt::format("this is not valid JSON: {}", error.msg)));
}

Json JsonDocument::root() const { return Json(yyjson_doc_get_root(document_.get())); }

} // namespace clew
