#pragma once

#include "import/yarn/syntax.h"

namespace clew::yarn {

/// Reads one line of a file. All of it may throw a Mistake.
class Scanner {
public:
    Scanner(const Source& source, std::string_view line) : source_(source), rest_(line) {}

    /// Whether only spaces and a comment are left.
    bool isDone();
    void expectDone();
    /// It takes the word or the mark if that is next.
    bool accept(std::string_view token);
    [[nodiscard]] u32 offset() const { return static_cast<u32>(source_.offsetOf(rest_)); }

    // expression.cpp
    Expression expression();
    // statement.cpp
    Statement statement();
    /// What follows `once`, which may be nothing.
    std::optional<Expression> onceCondition();

private:
    [[noreturn]] void fail(std::string message) const { throw Mistake{offset(), std::move(message)}; }
    [[noreturn]] void failToFind(std::string_view what);
    void expect(std::string_view token);
    void skipSpaces();
    std::string_view take(size_t length);
    std::string name(std::string_view what);
    std::string variable();

    Expression operation(size_t level);
    Expression operand();
    Expression number();
    Expression string();
    Expression named();
    /// After its opening brace.
    Expression interpolated();

    void readText(Statement& made);
    void readEscape(std::string& source);
    void readPlaceholder(Line& line);
    void readTrailers(Statement& made);
    void readTag(Line& line);
    void readCommand(Statement& made);
    bool readKeyword(Statement& made);
    void readAssignment(Statement& made);
    void readDestination(Statement& made);
    Word word();

    const Source& source_;
    std::string_view rest_;
    u32 depth_ = 0;
};

bool isNameCharacter(char c);

} // namespace clew::yarn
