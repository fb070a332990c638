#include "text/sentences.h"

namespace clew {
namespace {

constexpr std::pair<const char*, const char*> sentences[] = {
    {"Saved", "Elmentve"},
    {"Achievement: {title}", "Teljesítmény: {title}"},
    {"Nothing here", "Nincs itt semmi"},
    {"Score: {score}", "Pontszám: {score}"},
    {"New game", "Új játék"},
    {"Continue", "Folytatás"},
    {"Paused", "Szünet"},
    {"Resume", "Vissza a játékba"},
    {"Save", "Mentés"},
    {"Load", "Betöltés"},
    {"Slot {slot}", "{slot}. hely"},
    {"Autosave", "Automatikus mentés"},
    {"Quicksave", "Gyorsmentés"},
    {"Empty", "Üres"},
    {"Save over it", "Felülírás"},
    {"Back", "Vissza"},
    {"Settings", "Beállítások"},
    {"Achievements", "Teljesítmények"},
    {"Title screen", "Főmenü"},
    {"Leave without saving", "Kilépés mentés nélkül"},
    {"Quit", "Kilépés"},
    {"On", "Be"},
    {"Off", "Ki"},
    {"Language", "Nyelv"},
    {"Theme", "Téma"},
    {"Fullscreen", "Teljes képernyő"},
    {"Volume", "Hangerő"},
    {"Music", "Zene"},
    {"Sounds", "Hangok"},
    {"Voices", "Beszéd"},
    {"Subtitles", "Feliratok"},
    {"Text speed", "Szöveg sebessége"},
    {"Instant", "Azonnali"},
    {"Text size", "Szövegméret"},
    {"Reduced motion", "Kevesebb mozgás"},
    {"Controls", "Irányítás"},
    {"Press a key or a button", "Nyomj meg egy gombot"},
    {"Reset to defaults", "Alapértékek"},
    {"Classic", "Klasszikus"},
    {"Gold coin", "Aranyérme"},
    {"Notebook", "Jegyzetfüzet"},
    {"Terminal", "Terminál"},
    {"High contrast", "Nagy kontraszt"},
    {"Left", "Balra"},
    {"Right", "Jobbra"},
    {"Up", "Fel"},
    {"Down", "Le"},
    {"Confirm", "Megerősítés"},
    {"Cancel", "Mégse"},
    {"Menu", "Menü"},
    {"Look", "Nézd"},
    {"Use", "Használd"},
    {"Talk", "Beszélj"},
    {"Take", "Vedd fel"},
    {"{verb} {target}", "{verb}: {target}"},
    {"{verb} {item} on {target}", "{verb}: {item}, ezen: {target}"},
    {"Go to {target}", "Menj ide: {target}"},
    {"Nothing comes of that.", "Ebből nem lesz semmi."},
    {"Those two do not go together.", "Ez a kettő nem illik össze."},
    {"That is out of reach.", "Ezt nem érem el."},
    {"That needs {item}.", "Ehhez ez kell: {item}."},
};

} // namespace

const Phrasebook& hungarianSentences() {
    static const Phrasebook book = [] {
        Phrasebook made{"hu"};
        for (const auto& [english, hungarian] : sentences)
            made.phrases.push_back({Phrasebook::keyOf("clew", english), {hungarian}});
        std::ranges::sort(made.phrases, {}, &Phrasebook::Phrase::key);
        return made;
    }();
    return book;
}

} // namespace clew
