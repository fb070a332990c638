#pragma once

// The reader of the exact part of format 1, which 0.1.0 wrote. That part has no names in it, so this folder keeps what
// that build's numbers meant. Rules:
//
// - types.tsv, names.tsv and the two scripts are 0.1.0's, as it wrote them down itself. They never change.
// - Such a save has instruction numbers and registers, and its fingerprint is of bytecode. So whoever changes what the
//   code generator emits must first copy it into this folder. The released saves' tests fail until they do.
// - The same goes for the order of the tables in `data`, and for the actions that every game has.

#include "sim/saves/stored.h"

namespace clew::format1 {

/// What 0.1.0 would have made of a game.
class Reader {
public:
    explicit Reader(const Game& game);

    /// What a save of this game by 0.1.0 has in its header.
    [[nodiscard]] u64 fingerprint() const { return fingerprint_; }
    /// The scripts that such a save runs in: the game's, and the modules that Clew had then.
    [[nodiscard]] const std::vector<Source>& scripts() const { return sources_; }
    /// `program` must have those scripts. Null is the game's own.
    [[nodiscard]] ReadWorld read(const std::shared_ptr<const luawe::Program>& program, std::string_view bytes) const;

private:
    void declare(std::span<const Row> rows);
    void compile();
    [[nodiscard]] u64 bitsOf(const luawe::Constant& constant) const;
    [[nodiscard]] ReadPlay readPlay(const std::shared_ptr<const luawe::Program>& program, ByteReader& in) const;
    void takeFingerprint(u64 ofPlay, u64 ofRun);

    const Game& game_;
    Vocabulary vocabulary_;
    std::vector<u64> layouts_; ///< Of each class.
    std::vector<u64> tables_;
    std::vector<Source> sources_;
    luawe::Program program_; ///< It has only the code, at the places where 0.1.0 had it.
    u64 fingerprint_ = 0;
};

/// What a kit adds to the engine, as rows of names.tsv. A kit that is not Clew's
/// was never written down, and is taken to be as it was.
std::string declarationsOf(const Kit& kit);

} // namespace clew::format1
