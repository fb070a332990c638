#include "text/sentences.h"

namespace clew {

std::span<const Sentence> engineSentences() {
    static constexpr Sentence all[] = {
        {"Saved", "Gespeichert", "Partie sauvegardée", "Elmentve"},
        {"The game has changed since this save, so it goes on from an earlier point.",
            "Das Spiel hat sich seit diesem Spielstand geändert und geht deshalb an einer früheren Stelle weiter.",
            "Le jeu a changé depuis cette sauvegarde : la partie reprend donc un peu plus tôt.",
            "A játék a mentés óta megváltozott, ezért egy korábbi ponttól folytatódik."},
        {"There is no game to save yet.", "Es gibt noch kein Spiel zum Speichern.",
            "Il n'y a pas encore de partie à sauvegarder.", "Még nincs mit elmenteni."},
        {"Achievement: {title}", "Erfolg: {title}", "Succès : {title}", "Teljesítmény: {title}"},
    };
    return all;
}

std::vector<Catalog> catalogsOf(std::span<const Sentence> sentences) {
    std::vector<Catalog> catalogs;
    for (size_t i = 0; i < sentenceLanguages.size(); ++i) {
        Catalog& catalog = catalogs.emplace_back(Catalog{std::string(sentenceLanguages[i])});
        for (const Sentence& each : sentences) {
            if (each[i + 1]) catalog.phrases.push_back({Catalog::keyOf(sentenceContext, each[0]), {each[i + 1]}});
        }
        std::ranges::stable_sort(catalog.phrases, {}, &Catalog::Phrase::key);
    }
    return catalogs;
}

} // namespace clew
