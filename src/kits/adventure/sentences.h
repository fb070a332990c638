#pragma once

#include "text/sentences.h"

namespace clew::adventure {

constexpr Sentence sentences[] = {
    {"Toward {target}", "Richtung {target}", "Vers {target}", "Erre: {target}"},
    {"In hand: {item}", "In der Hand: {item}", "En main : {item}", "Kézben: {item}"},
    {"Put away: {item}", "Weggesteckt: {item}", "Dans le sac : {item}", "Eltéve: {item}"},
    {"Reveal", "Zeigen", "Révéler", "Mutasd"},
    {"Skip", "Weiter", "Passer", "Átugrás"},
    {"Switch", "Wechseln", "Changer", "Váltás"},
    {"Verb", "Verb", "Verbe", "Ige"},
    {"Secondary", "Zweitaktion", "Autre action", "Másodlagos"},
    {"Look", "Schau an", "Regarder", "Nézd"},
    {"Use", "Benutze", "Utiliser", "Használd"},
    {"Talk", "Rede mit", "Parler", "Beszélj"},
    {"Take", "Nimm", "Prendre", "Vedd fel"},
    {"{verb} {target}", "{verb} {target}", "{verb} {target}", "{verb}: {target}"},
    {"{verb} {item} on {target}", "{verb} {item} mit {target}", "{verb} {item} sur {target}",
        "{verb}: {item}, ezen: {target}"},
    {"Go to {target}", "Gehe zu {target}", "Aller vers {target}", "Menj ide: {target}"},
    {"That is the way to {target}.", "Hier geht es weiter: {target}.", "C'est par là : {target}.",
        "Erre van: {target}."},
    {"Nothing comes of that.", "Das bringt nichts.", "Cela ne donne rien.", "Ebből nem lesz semmi."},
    {"Those two do not go together.", "Das passt nicht zusammen.", "Ces deux-là ne vont pas ensemble.",
        "Ez a kettő nem illik össze."},
    {"That is out of reach.", "Da komme ich nicht heran.", "C'est hors de portée.", "Ezt nem érem el."},
    {"That needs {item}.", "Dafür brauche ich: {item}.", "Il faut ceci : {item}.", "Ehhez ez kell: {item}."},
    {"Back", "Zurück", "Retour", "Vissza"},
};

} // namespace clew::adventure
