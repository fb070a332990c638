#include "text/sentences.h"

#include <algorithm>
#include <array>

namespace clew {
namespace {

constexpr std::array<const char*, 3> sentenceLanguages = {"de", "fr", "hu"};
/// In English, and then in each of those.
using Sentence = std::array<const char*, 1 + sentenceLanguages.size()>;

constexpr Sentence ofEveryGame[] = {
    {"Saved", "Gespeichert", "Partie sauvegardée", "Elmentve"},
    {"The game has changed since this save, so it goes on from an earlier point.",
        "Das Spiel hat sich seit diesem Spielstand geändert und geht deshalb an einer früheren Stelle weiter.",
        "Le jeu a changé depuis cette sauvegarde : la partie reprend donc un peu plus tôt.",
        "A játék a mentés óta megváltozott, ezért egy korábbi ponttól folytatódik."},
    {"There is no game to save yet.", "Es gibt noch kein Spiel zum Speichern.",
        "Il n'y a pas encore de partie à sauvegarder.", "Még nincs mit elmenteni."},
    {"Achievement: {title}", "Erfolg: {title}", "Succès : {title}", "Teljesítmény: {title}"},
    {"Nothing here", "Hier ist nichts", "Rien ici", "Nincs itt semmi"},
    {"Score: {score}", "Punkte: {score}", "Score : {score}", "Pontszám: {score}"},
};

constexpr Sentence ofScreens[] = {
    {"New game", "Neues Spiel", "Nouvelle partie", "Új játék"},
    {"Continue", "Fortsetzen", "Continuer", "Folytatás"},
    {"Paused", "Pause", "Pause", "Szünet"},
    {"Resume", "Weiterspielen", "Reprendre", "Vissza a játékba"},
    {"Save", "Speichern", "Sauvegarder", "Mentés"},
    {"Load", "Laden", "Charger", "Betöltés"},
    {"Slot {slot}", "Platz {slot}", "Emplacement {slot}", "{slot}. hely"},
    {"Autosave", "Automatisch gespeichert", "Sauvegarde automatique", "Automatikus mentés"},
    {"Quicksave", "Schnellspeicherstand", "Sauvegarde rapide", "Gyorsmentés"},
    {"Empty", "Leer", "Vide", "Üres"},
    {"Save over it", "Überschreiben", "Remplacer", "Felülírás"},
    {"Earlier saves", "Frühere Spielstände", "Sauvegardes précédentes", "Korábbi mentések"},
    {"Start a new game", "Neues Spiel beginnen", "Commencer une nouvelle partie", "Új játék indítása"},
    {"Your last game will be among the earlier saves, under Load.",
        "Dein letztes Spiel findest du danach unter Laden, bei den früheren Spielständen.",
        "Votre dernière partie restera dans Charger, parmi les sauvegardes précédentes.",
        "Az előző játékod a Betöltés menüben, a korábbi mentések között marad."},
    {"Back", "Zurück", "Retour", "Vissza"},
    {"Settings", "Einstellungen", "Options", "Beállítások"},
    {"Achievements", "Erfolge", "Succès", "Teljesítmények"},
    {"Title screen", "Hauptmenü", "Écran titre", "Főmenü"},
    {"Leave without saving", "Ohne Speichern verlassen", "Quitter sans sauvegarder", "Kilépés mentés nélkül"},
    {"Quit", "Beenden", "Quitter", "Kilépés"},
    {"On", "An", "Oui", "Be"},
    {"Off", "Aus", "Non", "Ki"},
    {"Language", "Sprache", "Langue", "Nyelv"},
    {"Theme", "Design", "Thème", "Téma"},
    {"Fullscreen", "Vollbild", "Plein écran", "Teljes képernyő"},
    {"Volume", "Lautstärke", "Volume", "Hangerő"},
    {"Music", "Musik", "Musique", "Zene"},
    {"Sounds", "Geräusche", "Sons", "Hangok"},
    {"Voices", "Stimmen", "Voix", "Beszéd"},
    {"Subtitles", "Untertitel", "Sous-titres", "Feliratok"},
    {"Text speed", "Textgeschwindigkeit", "Vitesse du texte", "Szöveg sebessége"},
    {"Instant", "Sofort", "Instantanée", "Azonnali"},
    {"Text size", "Textgröße", "Taille du texte", "Szövegméret"},
    {"Reduced motion", "Weniger Bewegung", "Animations réduites", "Kevesebb mozgás"},
    {"Controls", "Steuerung", "Commandes", "Irányítás"},
    {"Press a key or a button", "Drücke eine Taste", "Appuyez sur une touche ou un bouton", "Nyomj meg egy gombot"},
    {"Reset to defaults", "Zurücksetzen", "Rétablir par défaut", "Alapértékek"},
    {"Classic", "Klassisch", "Classique", "Klasszikus"},
    {"Gold coin", "Goldmünze", "Pièce d'or", "Aranyérme"},
    {"Notebook", "Notizbuch", "Carnet", "Jegyzetfüzet"},
    {"Terminal", "Terminal", "Terminal", "Terminál"},
    {"High contrast", "Hoher Kontrast", "Contraste élevé", "Nagy kontraszt"},
    {"Left", "Links", "Gauche", "Balra"},
    {"Right", "Rechts", "Droite", "Jobbra"},
    {"Up", "Hoch", "Haut", "Fel"},
    {"Down", "Runter", "Bas", "Le"},
    {"Confirm", "Bestätigen", "Valider", "Megerősítés"},
    {"Cancel", "Abbrechen", "Annuler", "Mégse"},
    {"Menu", "Menü", "Menu", "Menü"},
};

constexpr Sentence ofAdventures[] = {
    {"Look", "Schau an", "Regarder", "Nézd"},
    {"Use", "Benutze", "Utiliser", "Használd"},
    {"Talk", "Rede mit", "Parler", "Beszélj"},
    {"Take", "Nimm", "Prendre", "Vedd fel"},
    {"{verb} {target}", "{verb} {target}", "{verb} {target}", "{verb}: {target}"},
    {"{verb} {item} on {target}", "{verb} {item} mit {target}", "{verb} {item} sur {target}",
        "{verb}: {item}, ezen: {target}"},
    {"Go to {target}", "Gehe zu {target}", "Aller vers {target}", "Menj ide: {target}"},
    {"Nothing comes of that.", "Das bringt nichts.", "Cela ne donne rien.", "Ebből nem lesz semmi."},
    {"Those two do not go together.", "Das passt nicht zusammen.", "Ces deux-là ne vont pas ensemble.",
        "Ez a kettő nem illik össze."},
    {"That is out of reach.", "Da komme ich nicht heran.", "C'est hors de portée.", "Ezt nem érem el."},
    {"That needs {item}.", "Dafür brauche ich: {item}.", "Il faut ceci : {item}.", "Ehhez ez kell: {item}."},
};

constexpr std::pair<std::string_view, std::span<const Sentence>> sentencesByModule[] = {
    {"", ofEveryGame}, {"@clew/screens", ofScreens}, {"@clew/adventure", ofAdventures}};

} // namespace

const std::vector<Phrasebook>& builtInPhrasebooks() {
    static const std::vector<Phrasebook> books = [] {
        std::vector<Phrasebook> made;
        for (size_t i = 0; i < sentenceLanguages.size(); ++i) {
            Phrasebook& book = made.emplace_back(Phrasebook{sentenceLanguages[i]});
            for (const auto& [module, sentences] : sentencesByModule) {
                for (const Sentence& each : sentences)
                    book.phrases.push_back({Phrasebook::keyOf("clew", each[0]), {each[i + 1]}});
            }
            std::ranges::sort(book.phrases, {}, &Phrasebook::Phrase::key);
        }
        return made;
    }();
    return books;
}

std::vector<Text> sentencesUsing(std::span<const std::string> modules) {
    std::vector<Text> used;
    for (const auto& [module, sentences] : sentencesByModule) {
        if (!module.empty() && std::ranges::find(modules, module) == modules.end()) continue;
        for (const Sentence& each : sentences) used.push_back(sentence(each[0]));
    }
    return used;
}

} // namespace clew
