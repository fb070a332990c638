#pragma once

#include "content/mwl/tag.h"

namespace clew::mwl {

/// Makes tags of lines that the preprocessor has finished with. It reports a mistake and goes on.
class Parser {
public:
    explicit Parser(Diagnostics& problems) : problems_(problems) {}

    void add(std::string_view line, Place place);
    /// At the end of a file: reports the tags that are still open, and closes them.
    void endFile();
    std::vector<Tag> take() { return std::move(open_[0].children); }

private:
    void tag(std::string_view line, Place& place);
    void attribute(std::string_view line, Place& place);
    void close();

    Diagnostics& problems_;
    std::vector<Tag> open_ = std::vector<Tag>(1);
};

} // namespace clew::mwl
