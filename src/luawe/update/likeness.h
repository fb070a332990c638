#pragma once

// The judgements behind matching: which statement or expression an edit most likely made of another.

#include "core/align.h"
#include "luawe/update/outline.h"

namespace clew::luawe {

/// The function that a statement gives a name to, or null.
const FunctionBody* functionDefinedBy(const Statement& statement);
/// The stretches of a function within which statements have changed places: inside its loops, or else outside them.
std::vector<Span> reorderedIn(std::span<const Statement* const> before, const Alignment& found, bool inLoops);
/// "Carot" and "Carrot" are one name, but "sword1" and "sword2" are two.
bool isRespelt(std::string_view was, std::string_view is);
/// For each function that is written in a table such as a card or a spell: that table's `id`, key or `name`.
using Owners = std::unordered_map<const FunctionBody*, std::string_view>;
void noteOwners(const Outline& file, Owners& owners);
/// Whether two calls are of one name, or of a function that was renamed.
bool isSameCallee(const Outline& oldFile, const Expr& was, const Expr& is);
/// The strings of two table constructors that are under one key, or that are alike among the items.
std::vector<std::pair<const Expr*, const Expr*>> textsOfTables(const Expr& was, const Expr& is);
/// Whether an item of a list that a call is given, such as a choice, has another position now.
bool areListsRearranged(const Expr& oldCall, const Expr& newCall);

/// A declaration is known by its names, and any other statement by its head.
u64 identityOf(const Outline& file, const Statement& statement);

Alignment alignStatements(const Outline& oldFile, std::span<const Statement* const> before, const Outline& newFile,
    std::span<const Statement* const> after);
Alignment alignExpressions(const Outline& oldFile, std::span<const Expr* const> before, const Outline& newFile,
    std::span<const Expr* const> after);

} // namespace clew::luawe
