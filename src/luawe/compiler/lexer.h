#pragma once

#include "luawe/code/bytecode.h"

#include <optional>

namespace clew::luawe {

/// Thrown by any stage of the compiler, and caught by compile().
struct SyntaxError {
    u32 at = 0;
    std::string message;
};

struct Token {
    enum class Kind : u8 {
        End,
        Name,
        Symbol, ///< A reserved word or punctuation, told apart by its spelling.
        Number,
        String,
        TemplateBegin,  ///< `text{
        TemplateMiddle, ///< }text{
        TemplateEnd,    ///< }text`
    };
    Kind kind = Kind::End;
    Span span;
    std::string_view spelling;
    double number = 0;
    std::string text; ///< Of a string or a piece of a template, with its escapes resolved.

    /// Whether it is this symbol, reserved word or name.
    [[nodiscard]] bool is(std::string_view word) const { return spelling == word; }
};

/// The tokens of a file, with one of lookahead, and the wording of complaints about them.
class Lexer {
public:
    /// Adds each token that it reads to `tokens`, if that is given.
    explicit Lexer(std::string_view text, std::vector<Span>* tokens = nullptr);

    [[nodiscard]] const Token& token() const { return token_; }
    const Token& peek();
    Token take();
    bool accept(std::string_view word);
    void expect(std::string_view word, std::string_view context);
    /// Expects the `word` that closes `opener`.
    void close(std::string_view word, const Token& opener);
    Token expectName(std::string_view what);
    /// Takes the first character of a token such as `>=`, where a type's brackets run into an operator.
    void splitToken();
    [[noreturn]] void unexpected(std::string_view wanted) const;

    /// Where the last token taken ended.
    [[nodiscard]] u32 previousEnd() const { return previousEnd_; }
    [[nodiscard]] bool startsLine() const;

    /// Counts one level of nesting for as long as it lives.
    class Nesting {
    public:
        explicit Nesting(Lexer& lexer);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --lexer_.depth_; }

    private:
        Lexer& lexer_;
    };

private:
    [[nodiscard]] char current(size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    Token scan();
    void scanBody(Token& token);
    void skipBlank();
    void scanNumber(Token& token);
    void scanQuoted(Token& token, char quote);
    void scanEscape(std::string& text);
    bool scanLongBracket(std::string& text);

    std::string_view text_;
    std::vector<Span>* tokens_;
    u32 at_ = 0;
    u32 previousEnd_ = 0;
    int depth_ = 0;
    Token token_;
    std::optional<Token> peeked_;
    std::vector<bool> braces_; ///< For each open brace, whether it belongs to a template.
};

} // namespace clew::luawe
