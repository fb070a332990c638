#include "text/sentences.h"

namespace clew {

Text sentence(std::string english, std::initializer_list<std::pair<const char*, std::string_view>> values) {
    Text text = sentence(std::move(english));
    for (const auto& [name, value] : values) text = text.with(name, Text::verbatim(std::string(value)));
    return text;
}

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

        // `why` is a detail from the system, in English.
        {"could not save to the slot '{slot}': {why}", "Speichern auf Platz „{slot}“ fehlgeschlagen: {why}",
            "impossible de sauvegarder dans l'emplacement « {slot} » : {why}",
            "nem sikerült menteni ide: „{slot}”: {why}"},
        {"could not load the slot '{slot}': {why}", "Laden von Platz „{slot}“ fehlgeschlagen: {why}",
            "impossible de charger l'emplacement « {slot} » : {why}", "nem sikerült betölteni ezt: „{slot}”: {why}"},
        {"could not erase the slot '{slot}': {why}", "Löschen von Platz „{slot}“ fehlgeschlagen: {why}",
            "impossible d'effacer l'emplacement « {slot} » : {why}", "nem sikerült törölni ezt: „{slot}”: {why}"},
        {"could not copy the slot '{slot}': {why}", "Kopieren von Platz „{slot}“ fehlgeschlagen: {why}",
            "impossible de copier l'emplacement « {slot} » : {why}", "nem sikerült másolni ezt: „{slot}”: {why}"},
        {"could not paste into the slot '{slot}': {why}", "Einfügen auf Platz „{slot}“ fehlgeschlagen: {why}",
            "impossible de coller dans l'emplacement « {slot} » : {why}",
            "nem sikerült beilleszteni ide: „{slot}”: {why}"},
        {"could not keep a copy of the slot '{slot}': {why}",
            "von Platz „{slot}“ konnte keine Kopie behalten werden: {why}",
            "impossible de garder une copie de l'emplacement « {slot} » : {why}",
            "nem sikerült másolatot megőrizni erről: „{slot}”: {why}"},
        {"could not store the settings: {why}", "die Einstellungen konnten nicht gespeichert werden: {why}",
            "impossible d'enregistrer les réglages : {why}", "nem sikerült menteni a beállításokat: {why}"},
        {"could not store the profile: {why}", "das Profil konnte nicht gespeichert werden: {why}",
            "impossible d'enregistrer le profil : {why}", "nem sikerült menteni a profilt: {why}"},
        {"could not store the file's saves: {why}", "die Spielstände der Datei konnten nicht gespeichert werden: {why}",
            "impossible d'enregistrer les sauvegardes du fichier : {why}",
            "nem sikerült eltárolni a fájl mentéseit: {why}"},
        {"could not go on from where the game was left: {why}",
            "das Spiel konnte nicht an der letzten Stelle fortgesetzt werden: {why}",
            "impossible de reprendre la partie là où elle en était : {why}",
            "nem sikerült onnan folytatni, ahol a játék abbamaradt: {why}"},
        {"this game will be lost if the page is closed: {why}",
            "dieses Spiel geht verloren, wenn die Seite geschlossen wird: {why}",
            "cette partie sera perdue si la page est fermée : {why}", "ez a játék elvész, ha az oldal bezárul: {why}"},
        {"{why}, so this machine alone has the latest progress", "nur dieses Gerät hat den neuesten Fortschritt: {why}",
            "seule cette machine a la progression la plus récente : {why}",
            "a legfrissebb állás csak ezen a gépen van meg: {why}"},
        {"the browser's storage is full, so progress is not being kept; download your saves",
            "der Speicher des Browsers ist voll, der Fortschritt geht verloren; lade deine Spielstände herunter",
            "le stockage du navigateur est plein et la progression n'est plus conservée ; téléchargez vos sauvegardes",
            "a böngésző tárhelye megtelt, ezért az állás nem marad meg; töltsd le a mentéseidet"},
        {"{file} cannot be read: {why}", "{file} kann nicht gelesen werden: {why}", "{file} est illisible : {why}",
            "{file} nem olvasható: {why}"},
        {"{file} is damaged, so the copy before it was used",
            "{file} ist beschädigt, deshalb wurde die vorige Kopie verwendet",
            "{file} est endommagé : la copie précédente a été utilisée",
            "{file} sérült, ezért az előző másolat töltődött be"},
        {"{file} is missing, so the copy before it was used", "{file} fehlt, deshalb wurde die vorige Kopie verwendet",
            "{file} a disparu : la copie précédente a été utilisée",
            "{file} hiányzik, ezért az előző másolat töltődött be"},
        {"{file} is damaged, so only a part of it was used",
            "{file} ist beschädigt, deshalb wurde nur ein Teil davon verwendet",
            "{file} est endommagé : seule une partie en a été utilisée",
            "{file} sérült, ezért csak egy része töltődött be"},

        {"Something has gone wrong in the game. Your saves are as they were.",
            "Im Spiel ist etwas schiefgegangen. Deine Spielstände sind unverändert.",
            "Une erreur s'est produite dans le jeu. Vos sauvegardes sont intactes.",
            "Hiba történt a játékban. A mentéseid érintetlenek."},
        {"Enter goes on. Esc quits.", "Enter setzt fort. Esc beendet.", "Entrée pour continuer. Échap pour quitter.",
            "Enter: folytatás. Esc: kilépés."},
        {"Reading aloud. F4 stops it.", "Vorlesen ist an. F4 beendet es.", "Lecture à voix haute. F4 pour l'arrêter.",
            "Felolvasás bekapcsolva. Az F4 leállítja."},
        {"This system has no speech to read with.", "Dieses System hat keine Sprachausgabe.",
            "Ce système n'a pas de synthèse vocale.", "Ezen a rendszeren nincs felolvasó."},
        {"Tap to go on.", "Tippe, um fortzufahren.", "Touchez l'écran pour continuer.", "Koppints a folytatáshoz."},
        {"Its makers can find the cause from these:", "Damit können die Entwickler die Ursache finden:",
            "Ses auteurs peuvent en trouver la cause avec ceci :", "A készítők ezekből megtalálhatják az okát:"},

        // The names of controls.
        {"OK", "OK", "OK", "OK"},
        {"Tap", "Tippen", "Toucher", "Koppintás"},
        {"Click", "Klick", "Clic", "Kattintás"},
        {"Right click", "Rechtsklick", "Clic droit", "Jobb kattintás"},
        {"Middle click", "Mittelklick", "Clic milieu", "Középső kattintás"},
        {"Space", "Leertaste", "Espace", "Szóköz"},
        {"Enter", "Enter", "Entrée", "Enter"},
        {"Esc", "Esc", "Échap", "Esc"},
        {"Shift", "Umschalt", "Maj", "Shift"},
        {"Ctrl", "Strg", "Ctrl", "Ctrl"},
        {"Cancel", "Abbrechen", "Annuler", "Mégse"},
        {"Menu", "Menü", "Menu", "Menü"},

        // Those of an exported page.
        {"Download my saves", "Meine Spielstände herunterladen", "Télécharger mes sauvegardes", "Mentéseim letöltése"},
        {"Load saves from a file", "Spielstände aus einer Datei laden", "Charger des sauvegardes depuis un fichier",
            "Mentések betöltése fájlból"},
        {"Start again", "Neu beginnen", "Recommencer", "Újrakezdés"},
        {"Back to the game", "Zurück zum Spiel", "Retour au jeu", "Vissza a játékhoz"},
        {"Copy this:", "Kopiere dies:", "Copiez ceci :", "Másold ki ezt:"},
        {"Paste here:", "Hier einfügen:", "Collez ici :", "Ide illeszd be:"},
        {"The game has ended.", "Das Spiel ist zu Ende.", "Le jeu est terminé.", "A játék véget ért."},
        {"The browser has taken the game's graphics away.", "Der Browser hat dem Spiel die Grafik entzogen.",
            "Le navigateur a retiré l'affichage au jeu.", "A böngésző elvette a játéktól a grafikát."},
        {"Waiting for the network.", "Warte auf das Netzwerk.", "En attente du réseau.", "Várakozás a hálózatra."},
    };
    return all;
}

std::vector<Catalog> catalogsOf(std::span<const Sentence> sentences) {
    std::vector<Catalog> catalogs;
    for (size_t i = 0; i < sentenceLanguages.size(); ++i) {
        Catalog& catalog = catalogs.emplace_back(Catalog{std::string(sentenceLanguages[i])});
        for (const Sentence& each : sentences) {
            CLEW_ASSERT(each[i + 1], "one of the engine's sentences lacks a translation");
            catalog.phrases.push_back({Catalog::keyOf(sentenceContext, each[0]), {each[i + 1]}});
        }
        std::ranges::stable_sort(catalog.phrases, {}, &Catalog::Phrase::key);
    }
    return catalogs;
}

} // namespace clew
