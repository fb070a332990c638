local test = require("@clew/test")
local actors = require("@clew/actors")
local run = require("../run")

local vars = state.vars

local function begin()
    test.press("confirm")
    wait(0.1)
    test.expect(vars.depth, 1)
end

test.case("hunger hurts, and bread ends it", function()
    begin()
    vars.food = 1
    for _ = 1, 6 do
        test.press("confirm")
    end
    test.expect(vars.hero.hp < 30)
    test.press("slot1")
    test.expect(vars.food > 200)
end)

test.case("a cursed sword stays on until a scroll is read", function()
    begin()
    local sword = actors.Item.new("sword")
    actors.applyAffix(sword, "clumsy")
    vars.pack:add("scroll")
    vars.pack:add(sword)
    test.press("slot4")
    test.press("slot4")
    test.expect(vars.worn:get("hand"), sword)
    test.press("slot3")
    test.press("slot3")
    test.expect(vars.worn:get("hand").id, "dagger")
end)

test.case("a death leads back to the title, and to a new descent", function()
    begin()
    vars.hero.hp = 0
    test.press("confirm")
    wait(2)
    test.press("confirm")
    wait(0.5)
    test.expect(state.vars.hero, nil)
    test.press("confirm")
    wait(0.5)
    test.expect(state.vars.hero.hp, 30)
end)

-- The slot of the first item that is worth using now.
local function wanted(foe: run.Actor?)
    local hero = vars.hero
    for slot, item in vars.pack.items do
        local worn = item.slot and vars.worn:get(item.slot)
        local isBetter = item.slot and (not worn or not worn.cursed and worn.kind.frame < item.kind.frame)
        local wants = {
            bread = vars.food < 80,
            healing = hero.hp < hero.stats:get("maxHp") * 0.4,
            scroll = true,
            wand = foe and foe.hp > 12 and vars.charges.current > 0,
        }
        if isBetter or wants[item.id] or wants[item.id] == nil and not item.slot and foe and foe.hp > 30 then
            return slot
        end
    end
    return nil
end

local function dodge(): string?
    local hero, aim = vars.hero, vars.monsters[1] and vars.monsters[1].aim
    for _, cell in if aim and run.at(aim, hero) then vars.paths:exits(hero, vars.monsters) else {} do
        if not run.at(aim, cell) then
            return if cell.x == hero.x
                then (if cell.y < hero.y then "up" else "down")
                elseif cell.x < hero.x then "left"
                else "right"
        end
    end
    return nil
end

-- `clew test --filter won --record FILE` keeps what this presses. tests/demo.input is a recording of that file.
test.case("the ember can be won", function()
    wait(1)
    begin()
    while not vars.won do
        local foe = run.foeInSight()
        local slot = wanted(foe)
        test.press(dodge() or slot and `slot{slot}` or "explore")
        test.expect(vars.hero.hp > 0)
        for _ = 1, if foe then 10 else 20 do
            wait()
        end
    end
    wait(2)
    test.expect(vars.depth, 5)
end)
