#include "luawe/library/library.h"

#include "core/maths.h"
#include "core/strings.h"

#include <cstdio>

namespace clew::luawe {
namespace {

/// One conversion, such as %-8.3f.
struct Conversion {
    std::string_view options; ///< The flags, width and precision, as written.
    bool leftAligned = false;
    size_t width = 0;
    size_t precision = std::string_view::npos;
    char letter = 0;
};

/// `format` starts just after the percent sign, and is left just after the letter.
Conversion readConversion(std::string_view& format) {
    Conversion conversion;
    size_t at = !format.empty() && isLetter(format[0]) ? 0 : std::min(format.find_first_not_of("-+ #0"), format.size());
    if (at > 5) raise("invalid format (repeated flags)");
    conversion.leftAligned = format.substr(0, at).find('-') != std::string_view::npos;
    const auto digits = [&] {
        size_t value = 0;
        for (int count = 0; at < format.size() && isDigit(format[at]); ++count) {
            if (count == 2) raise("invalid format (width or precision too long)");
            value = value * 10 + digitValue(format[at++]);
        }
        return value;
    };
    conversion.width = digits();
    if (format.substr(at).starts_with('.')) {
        ++at;
        conversion.precision = digits();
    }
    conversion.options = format.substr(0, at);
    conversion.letter = at < format.size() ? format[at++] : '\0';
    format.remove_prefix(at);
    return conversion;
}

void appendPadded(std::string& out, const Conversion& conversion, std::string_view text) {
    if (conversion.width == 0) {
        out += text;
        return;
    }
    const size_t padding = conversion.width - std::min(conversion.width, text.size());
    out.append(conversion.leftAligned ? 0 : padding, ' ')
        .append(text)
        .append(conversion.leftAligned ? padding : 0, ' ');
}

template <class T> void appendPrinted(std::string& out, const Conversion& conversion, std::string_view size, T value) {
    const std::string pattern = std::string("%").append(conversion.options).append(size) + conversion.letter;
    std::array<char, 512> buffer; // The widest is 309 digits, a point and 99 more.
    out.append(buffer.data(), std::snprintf(buffer.data(), buffer.size(), pattern.c_str(), value));
}

void appendQuoted(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') out += '\\';
        if (c == '\r')
            out += "\\r";
        else if (c == '\0')
            out += "\\000";
        else
            out += c;
    }
    out += '"';
}

/// Both halves of the range have a meaning: -1 and 2^64 - 2048 are each written in full by %x.
unsigned long long toBits64(double x) {
    if (x >= 0) return static_cast<unsigned long long>(maths::min(x, 0x1p64 - 2048));
    return static_cast<unsigned long long>(static_cast<long long>(maths::clamp(x, -0x1p63, 0)));
}

void convert(Call& call, int i, const Conversion& conversion, std::string& out) {
    const char letter = conversion.letter;
    if (letter == 's') {
        appendPadded(out, conversion, call.string(i).substr(0, conversion.precision));
    } else if (letter == 'q') {
        appendQuoted(out, call.string(i));
    } else if (letter == 'c') {
        appendPadded(out, conversion, std::string(1, static_cast<char>(call.integer(i))));
    } else if (letter == '*') {
        if (!conversion.options.empty()) raise("%* does not take a form");
        call.vm.appendText(out, call[i]);
    } else if (letter == 'd' || letter == 'i') {
        const auto whole = static_cast<long long>(maths::clamp(call.number(i), -0x1p63, 0x1p63 - 1024));
        if (conversion.options.empty())
            out += fmt::format_int(whole).c_str();
        else
            appendPrinted(out, conversion, "ll", whole);
    } else if (std::string_view("ouxX").find(letter) != std::string_view::npos) {
        appendPrinted(out, conversion, "ll", toBits64(call.number(i)));
    } else if (std::string_view("eEfgG").find(letter) != std::string_view::npos) {
        // Each C library has its own way to write a NaN.
        if (std::isnan(call.number(i)))
            appendPadded(out, conversion, "nan");
        else if (letter == 'f' && conversion.options.starts_with('.'))
            fmt::format_to(std::back_inserter(out), "{:.{}f}", call.number(i), conversion.precision);
        else
            appendPrinted(out, conversion, "", call.number(i));
    } else {
        raise("invalid option '%{}' to 'format'", letter);
    }
}

} // namespace

int stringFormat(Call& call) {
    std::string_view format = call.string(0);
    ScratchString out;
    for (int i = 0;;) {
        const size_t percent = format.find('%');
        out += format.substr(0, percent);
        if (percent == std::string_view::npos) return call.giveString(out);
        format.remove_prefix(percent + 1);
        if (format.starts_with('%')) {
            out += '%';
            format.remove_prefix(1);
            continue;
        }
        static_cast<void>(call.any(++i));
        call.vm.spend(8);
        convert(call, i, readConversion(format), out);
        call.memory.heap.checkSize(out.size());
    }
}

} // namespace clew::luawe
