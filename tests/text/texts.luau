local function show(text, values)
    return (
        i18n.text(text, values)
            :gsub("\u{202F}", "~")
            :gsub("\u{A0}", "_")
            :gsub("\u{2067}", "<")
            :gsub("\u{2068}", "(")
            :gsub("\u{2069}", ")")
    )
end

print(i18n.format("{hp:02d} {p:.1%} [{s:^7}] {s:05} {x=} {s!r}", { hp = 7, p = 0.125, s = "hi", x = 1.5 })) --> 07 12.5% [  hi   ] hi000 x=1.5 'hi'
print(i18n.format("{a.b} {c.d} {none} {n:s} {{n}", { ["a.b"] = 1, a = { b = 2 }, c = { d = 3 }, n = 4 })) --> 1 3 {none} {n:s} {n}

local apples = { "{count} apple", plural = "{count} apples" }
local sentence = i18n.t("Take {what}: {name}", { what = i18n.t("the key"), name = "the key" })
local label = things.new("text", { text = sentence })
print(show(apples, { count = 1 }), show(apples, { count = 2 }), label.text) --> 1 apple 2 apples Take the key: the key

i18n.language = "fr_CA"
print(show(sentence), label.text == i18n.text(sentence)) --> Prenez la clé~: the key true
print(show(apples, { count = 0 }), show({ "Open", context = "shop" }), show("Open")) --> 0 pomme Ouvert Ouvrir
-- A sentence that has no translation is in the game's language throughout.
print(show("Drop {what}", { what = i18n.t("the key") }), show("Guess")) --> Drop the key Guess
print(show({ en = "Yes", ["fr-CA"] = "Ouais", fr = "Oui" })) --> Ouais

local hit = i18n.message("hit", { hp = 3 })
print(hit.log, hit.compact, hit.debug, hit.audio) --> Aïe, 3 PV -3 Aïe, 3 PV @hit

i18n.language = "ru"
for _, count in { 1, 2, 5, 21 } do
    print(show({ en = { "a", "b" }, ru = { "one", "few", "many" } }, { count = count }))
end
--> one
--> few
--> many
--> one

i18n.language = "he"
print(show({ en = "Hi {name}", he = "שלום {name}" }, { name = "Ann" })) --> <שלום (Ann))

i18n.language = "qps"
print(show("Open"), show("Unknown")) --> [Öpéñ ~] Unknown

i18n.language = "en"
local ladder = Ladder.new({ "No.", "Still no." }, "Never.")
print(ladder:next(), ladder:next(), ladder:next(), ladder:at(1)) --> No. Still no. Never. No.
print(i18n.voice("Open"), i18n.voice({ "Anything", line = "hello" })) --> nil voice/en/hello.wav

for _, text in { "«Quoi?!» dit-il; l'ami : à 12:30, voir https://a.fr/b?c {sound:a!.wav} Étape 2" } do
    local once = i18n.typographic(text, "fr")
    print((once:gsub("\u{202F}", "~"):gsub("\u{A0}", "_")), once == i18n.typographic(once, "fr"))
end
--> «~Quoi~?!~» dit-il~; l’ami~: à 12:30, voir https://a.fr/b?c {sound:a!.wav} Étape_2 true
print((i18n.typographic("Nr. 5 hat 3 kg, 5kg und 2 Mäuse, 7 müde", "de"):gsub("\u{A0}", "_"))) --> Nr._5 hat 3_kg, 5kg und 2 Mäuse, 7 müde

--[[ file locale/fr.po
msgid "Take {what}: {name}"
msgstr "Prenez {what}: {name}"

msgid "the key"
msgstr "la clé"

msgid "{count} apple"
msgid_plural "{count} apples"
msgstr[0] "{count} "
"pomme"
msgstr[1] "{count} pommes"

msgctxt "shop"
msgid "Open"
msgstr "Ouvert"

msgid "Open"
msgstr "Ouvrir"

#, fuzzy
msgid "Guess"
msgstr "Devine"

msgid "hit"
msgstr "Aïe, {hp} PV"
]]
--[[ file locale/en.po
msgid "hit.compact"
msgstr "-{hp}"

msgid "hit.audio"
msgstr "@hit"
]]
--[[ file voice/en/hello.wav
]]

print(i18n.upper("été straße"), i18n.lower("ΟΔΟΣ ЁЖ"), i18n.upper("iı", "tr"), i18n.lower("İI", "tr")) --> ÉTÉ STRASSE οδος ёж İI iı
print(i18n.fold(" L’ÉGYPTE\u{202F} ! ") == i18n.fold("\u{2068}l'égypte !"), i18n.fold("é") == i18n.fold("e")) --> true false
