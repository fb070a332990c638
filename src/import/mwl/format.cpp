#include "core/strings.h"
#include "import/mwl/lines.h"
#include "import/mwl/mwl.h"

namespace clew::mwl {

std::string format(std::string_view text) {
    std::string out;
    size_t depth = 0;
    std::vector<size_t> outerDepths; // At each open #define or #ifdef.
    bool gap = false;
    for (const Line& line : linesOf(text)) {
        if (line.text.empty()) {
            gap = !out.empty();
            continue;
        }
        const std::string_view directive = directiveOf(line.text);
        if (directive == "define" || directive.starts_with("if")) outerDepths.push_back(depth);
        if ((directive == "else" || directive == "enddef") && !outerDepths.empty()) depth = outerDepths.back();
        if (directive.starts_with("end") && !outerDepths.empty()) outerDepths.pop_back();
        if (line.text.starts_with("[/") && depth > 0) --depth;

        out += std::exchange(gap, false) ? "\n" : "";
        out.append(directive.empty() || directive == "include" ? 2 * std::min<size_t>(depth, 200) : 0, ' ');
        const size_t equals = line.text.find('=');
        if (const std::string_view key = trim(line.text.substr(0, equals));
            equals != std::string_view::npos && isName(key))
            out += fmt::format("{}={}\n", key, trim(line.text.substr(equals + 1)));
        else
            out.append(line.text).push_back('\n');
        if (directive == "define" || (line.text.starts_with('[') && !line.text.starts_with("[/"))) ++depth;
    }
    return out;
}

std::string quoted(std::string_view text) {
    if (text == trim(text) && text.find_first_of("\"\n{") == std::string_view::npos) return std::string(text);
    std::string out = "\"";
    for (const char c : text) out.append(c == '"' ? 2 : 1, c);
    return out + '"';
}

} // namespace clew::mwl
