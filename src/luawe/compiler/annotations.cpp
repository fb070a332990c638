#include "luawe/compiler/annotations.h"

namespace clew::luawe {

void Annotations::type() {
    const Lexer::Nesting nesting(lexer_);
    if (!lexer_.accept("|") && !lexer_.accept("&")) lexer_.accept("...");
    do {
        simpleType();
        while (lexer_.accept("?")) {
        }
    } while (lexer_.accept("|") || lexer_.accept("&"));
}

void Annotations::optional() {
    if (lexer_.accept(":")) type();
}

void Annotations::generics() {
    if (!lexer_.token().is("<")) return;
    const Token opener = lexer_.take();
    while (!lexer_.token().spelling.starts_with('>')) {
        type();
        if (lexer_.accept("=")) type();
        if (!lexer_.accept(",")) break;
    }
    if (lexer_.token().is(">="))
        lexer_.splitToken();
    else
        lexer_.close(">", opener);
}

void Annotations::attributes() {
    while (lexer_.accept("@")) {
        if (!lexer_.token().is("[")) {
            lexer_.expectName("an attribute's name");
            continue;
        }
        const Token opener = lexer_.take();
        while (!lexer_.token().is("]") && lexer_.token().kind != Token::Kind::End) lexer_.take();
        lexer_.close("]", opener);
    }
}

void Annotations::simpleType() {
    const Token& token = lexer_.token();
    if (token.kind == Token::Kind::String || token.is("nil") || token.is("true") || token.is("false")) {
        lexer_.take();
    } else if (token.is("{")) {
        tableType();
    } else if (token.is("(") || token.is("<")) {
        generics();
        parenthesised();
    } else if (lexer_.expectName("a type").is("typeof") && lexer_.token().is("(")) {
        const Token opener = lexer_.take();
        expression_();
        lexer_.close(")", opener);
    } else {
        if (lexer_.accept(".")) lexer_.expectName("a type's name");
        generics();
        lexer_.accept("...");
    }
}

void Annotations::tableType() {
    const Token opener = lexer_.take();
    while (!lexer_.token().is("}")) {
        const bool modifier = lexer_.token().is("read") || lexer_.token().is("write");
        if (modifier && (lexer_.peek().kind == Token::Kind::Name || lexer_.peek().is("["))) lexer_.take();
        if (lexer_.token().is("[")) {
            const Token bracket = lexer_.take();
            type();
            lexer_.close("]", bracket);
            lexer_.expect(":", "after the key's type");
        } else if (lexer_.token().kind == Token::Kind::Name && lexer_.peek().is(":")) {
            lexer_.take();
            lexer_.take();
        }
        type();
        if (!lexer_.accept(",") && !lexer_.accept(";")) break;
    }
    lexer_.close("}", opener);
}

void Annotations::parenthesised() {
    const Token opener = lexer_.token();
    lexer_.expect("(", "to begin the parameters' types");
    while (!lexer_.token().is(")")) {
        if (lexer_.token().kind == Token::Kind::Name && lexer_.peek().is(":")) {
            lexer_.take();
            lexer_.take();
        }
        type();
        if (!lexer_.accept(",")) break;
    }
    lexer_.close(")", opener);
    if (lexer_.accept("->")) type();
}

} // namespace clew::luawe
