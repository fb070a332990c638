local actors = require("@clew/actors")
local function show(frame, values)
    return (i18n.text(frame, values):gsub("\u{202F}", " "))
end

local sign = things.new("text", { text = { en = "the alley", fr = "la ruelle" } })
local way = i18n.t({ en = "To {sign.text}", fr = "Vers {sign.text}" }, { sign = sign })
i18n.language = "fr"
print(show(way)) --> Vers la ruelle
print(show({ en = "To {x}", fr = "Vers {x}" }, { x = { en = "the alley", fr = "la ruelle" } })) --> Vers la ruelle
print(show("Take {item.name}", { item = data.item.ring })) --> Prenez Anneau
print(show("Take {item.name}", { item = actors.Item.new("ring") })) --> Prenez Anneau
print(show("Take {item.name}", { item = { name = "Ring" } })) --> Prenez Ring

local quit = { "Quit", context = "clew" }
for _, language in { "fr", "de-AT", "en" } do
    i18n.language = language
    print(show(quit))
end
--> Quitter
--> Beenden
--> Quit

local hello = { en = "en", ["zh-Hans"] = "hans", ["zh-Hant"] = "hant", ["nb-NO"] = "nb" }
for _, language in { "zh-TW", "zh-HK", "zh-CN", "no", "sr-Latn", "sr" } do
    i18n.language = language
    print(show(hello), show("Ring"))
end
--> hant Ring
--> hant Ring
--> hans Ring
--> nb Ring
--> en Prsten
--> en Прстен

--[[ file items.mwl
[item]
  id=ring
  name=_ "Ring"
[/item]
]]
--[[ file fr.po
msgid "Take {item.name}"
msgstr "Prenez {item.name}"
msgid "Ring"
msgstr "Anneau"
]]
--[[ file sr.po
msgid "Ring"
msgstr "Прстен"
]]
--[[ file sr@latin.po
msgid "Ring"
msgstr "Prsten"
]]
