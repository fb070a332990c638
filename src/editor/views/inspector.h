#pragma once

// A tag's attributes, with a widget for each that its type's description chooses.

#include "editor/workspace.h"

namespace clew::editor {

struct Property {
    const Field* field = nullptr;
    std::string unwritten; ///< Its value while the tag does not have it.
    /// Refuses a value that does not fit.
    std::function<void(const std::string&)> attempt;
};

/// Those fields of a tag's type that are attributes.
std::vector<Property> propertiesOf(const Type& type);

class Inspector {
public:
    /// It shows the first tag's values, and changes every one's. With no tag, `make` gives one at the first change.
    void show(Workspace& workspace, std::span<const Address> tags, std::span<const Property> properties,
        const std::function<Address(std::string_view run)>& make = {});

private:
    const Field* refused_ = nullptr;
    std::string why_;
};

} // namespace clew::editor
