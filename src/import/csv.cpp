#include "import/csv.h"

#include "core/strings.h"
#include "import/imported.h"

namespace clew {
namespace {

struct CsvCell {
    std::string text;
    u32 line = 0;
    u32 column = 0;
};

class CsvReader {
public:
    explicit CsvReader(const Source& source) : source_(source), text_(source.text) {
        while (at_ < text_.size() && text_[at_] == '\n') next();
        const std::string_view first = text_.substr(at_, text_.find('\n', at_) - at_);
        // Excel takes a first line such as "sep=;" for the delimiter.
        const bool isDeclared = first.size() >= 5 && first.starts_with("sep=");
        delimiter = isDeclared
                        ? first[4]
                        : std::ranges::max({',', ';', '\t'}, {}, [&](char c) { return std::ranges::count(first, c); });
        while (isDeclared && at_ < text_.size() && next() != '\n') {
        }
    }

    char delimiter;

    /// The next that has anything in it, without the empty cells at its end. Empty at the end of the file.
    std::vector<CsvCell> row() {
        std::vector<CsvCell> cells;
        while (cells.empty() && at_ < text_.size()) {
            do cells.push_back(cell());
            while (at_ < text_.size() && next() != '\n');
            while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
        }
        return cells;
    }

private:
    char next() {
        if (text_[at_] == '\n') {
            ++line_;
            lineStart_ = at_ + 1;
        }
        return text_[at_++];
    }
    [[nodiscard]] bool endsCell() const { return at_ == text_.size() || text_[at_] == delimiter || text_[at_] == '\n'; }

    CsvCell cell() {
        while (!endsCell() && isSpace(text_[at_])) next();
        CsvCell made{"", line_, static_cast<u32>(at_ - lineStart_ + 1)};
        const size_t start = at_;
        const bool isQuoted = !endsCell() && text_[at_] == '"';
        while (isQuoted && at_ < text_.size() && text_[at_] == '"') {
            if (next(); at_ > start + 1) made.text += '"';
            while (at_ < text_.size() && text_[at_] != '"') made.text += next();
            if (at_ == text_.size()) throw Misread(source_.problem(start, "this quote is never closed"));
            next();
        }
        const size_t rest = at_;
        while (!endsCell()) next();
        const std::string_view bare = trim(text_.substr(rest, at_ - rest));
        if (isQuoted && !bare.empty())
            throw Misread(
                source_.problem(rest, R"(nothing can follow a closing quote; write "" for a quote within a cell)"));
        made.text += bare;
        return made;
    }

    const Source& source_;
    std::string_view text_;
    size_t at_ = 0;
    size_t lineStart_ = 0;
    u32 line_ = 1;
};

std::vector<Tag> rowsOfCsv(
    const Source& source, std::string_view tag, std::vector<CsvCell>& header, Diagnostics& problems) {
    CsvReader reader(source);
    const auto placeOf = [&](const CsvCell& cell) { return Place{source.name, cell.line, cell.column}; };
    header = reader.row();
    if (header.empty()) raise("'{}' is empty; its first line must name the columns", source.name);
    if (header.size() > 1000) raise("'{}' has more than 1,000 columns, which is the limit", source.name);
    for (const CsvCell& name : header) {
        if (!name.text.empty() && &*std::ranges::find(header, name.text, &CsvCell::text) != &name)
            problems.push_back(placeOf(name).problem(fmt::format("there are two columns named '{}'", name.text)));
    }
    const auto origin = reader.delimiter == ';' ? Attribute::Origin::SemicolonCsv : Attribute::Origin::Csv;
    std::vector<Tag> rows;
    for (std::vector<CsvCell> cells; !(cells = reader.row()).empty();) {
        Tag& row = rows.emplace_back(Tag{.name = std::string(tag), .place = placeOf(cells[0])});
        cells.resize(std::max(cells.size(), header.size()), {"", cells[0].line, 1});
        for (size_t i = 0; i < cells.size(); ++i) {
            const bool isNamed = i < header.size() && !header[i].text.empty();
            if (!isNamed && !cells[i].text.empty())
                problems.push_back(placeOf(cells[i]).problem(fmt::format(
                    "this cell's column has no name; put a value that has '{}' in it in quotes", reader.delimiter)));
            if (isNamed && (!cells[i].text.empty() || tag == "row"))
                row.attributes.push_back({header[i].text, std::move(cells[i].text), placeOf(cells[i]), false, origin});
        }
    }
    return rows;
}

void expandTable(Tag table, std::vector<Tag>& out, const GameFiles& files, Diagnostics& problems) {
    const Attribute file = *table.find("file");
    const std::string tag(table["tag"]);
    std::vector<CsvCell> header;
    std::vector<Tag> rows = placed(file.place, [&] {
        const std::string beside = GameFiles::resolve(file.place.file, file.value);
        const Source source = sourceOf(files, !files.has(beside) && files.has(file.value) ? file.value : beside);
        return rowsOfCsv(source, tag.empty() ? "row" : tag, header, problems);
    });
    std::ranges::move(rows, std::back_inserter(tag.empty() ? table.children : out));
    if (!tag.empty()) return;
    std::erase_if(table.attributes, [](const Attribute& each) { return each.key == "file"; });
    if (!table.find("columns")) {
        std::string columns;
        for (const CsvCell& name : header) columns += name.text.empty() ? "" : fmt::format("{}:value|", name.text);
        table.set({"columns", columns, file.place});
    }
    out.push_back(std::move(table));
}

} // namespace

void expandTables(std::vector<Tag>& tags, const GameFiles& files, Diagnostics& problems) {
    for (Tag& tag : std::exchange(tags, {})) {
        try {
            if (tag.name == "table" && tag.find("file"))
                expandTable(std::move(tag), tags, files, problems);
            else
                tags.push_back(std::move(tag));
        } catch (const Misread& misread) {
            problems.push_back(misread.problem);
        }
    }
}

} // namespace clew
