-- Moonpetal, a small RPG. The story is in village.mwl and wood.mwl; this file has what goes on around it.

local actors = require("@clew/actors")
local battle = require("@clew/battle")
local overworld = require("@clew/overworld")
local rpg = require("@clew/rpg")
local screens = require("@clew/screens")
local fight = require("./fight")
local hud = require("./hud")

local vars = state.vars
vars.party, vars.pack = battle.Party.new(3), actors.Inventory.new({ money = 20 })
vars.shop, vars.day = actors.Shop.new("tobin"), overworld.DayCycle.new("day")

screen.layer("light", { depth = 10, onScreen = true })
local light = things.new("rect", { layer = "light", x = 640, y = 360, w = 1280, h = 720, blend = "multiply" })

rpg.stepped:connect(function(x: number, y: number)
    vars.day:advance()
    light:tween({ color = vars.day.color }, 0.2)
    local ground = rpg.map:tile(rpg.map:tiles("ground"):get(x, y) or 0)
    local met = ground.kind == "long_grass" and overworld.rollEncounter("long_grass", vars.day.time.id)
    if met then
        task.foreground(rpg.minigame, function()
            fight.wild(met.id, met.level)
        end)
    end
end)

rpg.entered:connect(function(area: string)
    hud.announce(data.area[area].name)
end)

rpg.progressed:connect(function(id: string, status: string)
    hud.announce(
        if status == "complete" then `Done: {data.quest[id].name}` else (rpg.quests:stage(id) :: StageTag).description
    )
end)

rpg.finished:connect(function()
    sound.play("@win")
    local words = `It took {vars.day.turn} steps. Stay as long as you like.`
    local card = ui.endCard({ words, title = "The wood is at peace", color = "#14281ee0" })
    card.pressed:wait()
    card:close()
end)

camera.zoom = 4
rpg.player.sprite.image = "art/wren.png"
screens.pause({ rows = hud.journal })
screens.title({
    hint = "{action:move} or {action:click} walks. {action:confirm} talks. {action:menu} has the journal, and saves.",
    image = "art/title.png",
    music = "village",
    start = function()
        rpg.enter("village", "start")
    end,
})
