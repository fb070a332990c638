#pragma once

#include "text/sentences.h"

namespace clew::ui {

constexpr Sentence widgetSentences[] = {
    {"Nothing here", "Hier ist nichts", "Rien ici", "Nincs itt semmi"},
    {"Score: {score}", "Punkte: {score}", "Score : {score}", "Pontszám: {score}"},
};

constexpr Sentence screenSentences[] = {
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
    {"Esc or a tap leaves it as it is.", "Esc oder Tippen lässt alles, wie es ist.",
        "Échap ou un toucher ne change rien.", "Az Esc vagy egy koppintás mindent úgy hagy."},
    {"Sound latency", "Tonverzögerung", "Latence du son", "Hangkésés"},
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
};

} // namespace clew::ui
