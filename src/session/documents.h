#pragma once

// The settings and the profile as files, and what becomes of them when two copies of a game change them at once.

#include "sim/progress/profile.h"
#include "sim/progress/settings.h"

namespace clew {

constexpr const char* settingsKey = "settings.data";
constexpr const char* profileKey = "profile.data";

std::string bytesOfDocument(const Type& type, const void* document);
template <class T> std::string bytesOfDocument(const T& document) { return bytesOfDocument(T::describe(), &document); }

/// What is in the file, packed by name. Refuses one that is damaged or from a newer Clew.
std::string_view contentsOfDocument(std::string_view bytes);

/// `ours`, with the changes that led from `base` to `theirs`. Where both have changed a value ours wins, but that what
/// each has added to a number adds up.
Profile merged(Profile base, Profile ours, Profile theirs);
Settings merged(Settings base, Settings ours, Settings theirs);
/// The same for the files of that key. A base that is empty never existed. With none, nothing is known of it.
std::string mergedFiles(
    std::string_view key, std::optional<std::string_view> base, std::string_view ours, std::string_view theirs);

} // namespace clew
