#pragma once

#include "text/sentences.h"

namespace clew::story {

constexpr Sentence novelSentences[] = {
    {"Backlog", "Verlauf", "Historique", "Előzmények"},
    {"Skip", "Weiter", "Passer", "Átugrás"},
    {"Auto", "Auto", "Auto", "Automata"},
    {"Earlier lines", "Frühere Zeilen", "Répliques précédentes", "Korábbi sorok"},
    {"Later lines", "Spätere Zeilen", "Répliques suivantes", "Későbbi sorok"},
    {"Listen", "Anhören", "Écouter", "Lejátszás"},
    {"Skip unread lines", "Ungelesenes vorspulen", "Passer le texte non lu", "Olvasatlan sorok átugrása"},
    {"Auto-advance speed", "Tempo der Automatik", "Vitesse de la lecture auto", "Automata lapozás sebessége"},
    {"Endings", "Enden", "Fins", "Befejezések"},
    {"Not yet found", "Noch nicht gefunden", "Pas encore trouvée", "Még nincs meg"},
    {"The end", "Ende", "Fin", "Vége"},
    {"Endings found: {found} of {all}", "Gefundene Enden: {found} von {all}", "Fins trouvées : {found} sur {all}",
        "Megtalált befejezések: {found} / {all}"},
};

} // namespace clew::story
