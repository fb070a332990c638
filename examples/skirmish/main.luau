-- Greywater Ford, hex tactics against the computer. This file has the screens and the turns.
local Board = require("@clew/board").Board
local screens = require("@clew/screens")
local computer = require("./computer")
local panel = require("./panel")
local view = require("./view")
local war = require("./war")

const WAYS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
const HELP = [[The Baron holds the far bank. Bring down his captain, and keep your own alive.

Click a unit, and then a hex or an enemy. The arrows and Enter work too.
Recruit while your captain is on the keep. Villages pay and heal.
Woods and hills give cover, and a unit that comes next to an enemy must stop.]]

local vars = state.vars
local cursor, selected = { x = 1, y = 5 }, nil :: Unit?

local function card(heading: string, words: string, side: string)
    local scope = Scope.new()
    scope:spawn(function()
        local page = things.new("canvas", { layer = "hud", depth = 9 })
        page:rect(0, 0, 1280, 720, "#151827e0")
        page:text(heading, 640, 80, { size = 76, bold = true, align = "center", color = "#ffd866" })
        for i, frame in { 3, 2, 1, 0, 5, 6, 4 } do
            page:image(
                "art/hexes.png",
                280 + i * 90,
                262 + i % 2 * 55,
                { frame = ({ 1, 0, 2, 9, 2, 0, 1 })[i], w = 120, h = 160 }
            )
            page:image(
                "art/units.png",
                280 + i * 90,
                272 + i % 2 * 55,
                { frame = view.frame(frame, side), w = 80, h = 80 }
            )
        end
        page:text(words, 640, 430, { size = 22, align = "center", color = "#e8e6f4" })
        page:text("Click, or press Enter", 640, 630, { size = 24, bold = true, align = "center", color = "#f28b3a" })
    end)
    repeat
        wait()
    until input.pressed("confirm") or input.pressed("click")
    scope:close()
end

local function refresh()
    view.refresh()
    view.select(selected)
    panel.refresh(cursor, selected)
end

-- The two take turns to strike, until one falls or both have used their blows.
local function fight(attacker: Unit, target: Unit)
    local pair, odds = { attacker, target }, { war.forecast(attacker, attacker, target) }
    attacker.acted, attacker.moves = true, 0
    for round = 1, math.max(odds[1].strikes, odds[2].strikes) do
        for i, unit in pair do
            local other = pair[3 - i]
            if round <= odds[i].strikes and unit.hp > 0 and other.hp > 0 then
                view.swing(unit, other, odds[i].weapon)
                local damage = if random.chance(odds[i].chance) then odds[i].damage else nil
                other.hp -= damage or 0
                view.land(other, damage)
            end
        end
    end
    for i, unit in pair do
        unit.experience += if pair[3 - i].hp <= 0 then 6 else 1
        if unit.hp <= 0 then
            vars.board:remove(unit)
            view.fall(unit)
        elseif unit.canAdvance then
            unit:advance()
            view.say(unit, `{unit.typeId}!`, "#8fd060")
            sound.play("@powerup", 0.5)
        end
    end
end

local function carryOut(unit: Unit, order: war.Order)
    selected = nil
    view.select(nil)
    -- In the foreground, so that no update of the game finds a fight half done.
    task.foreground(function()
        view.walk(unit, vars.board:move(unit, order.to))
        if order.target and vars.board:distance(unit, order.target) == 1 then
            fight(unit, order.target)
        end
    end):wait()
    refresh()
end

local function recruit(choice: number)
    local side = vars.board.current
    local unit, why = vars.board:recruit(side.id, side.recruit[choice])
    if not unit then
        view.say(war.leader(side.id), if why == "gold" then "Too dear" else "No room", "#ff7b7b")
    elseif side.id == "blue" then
        sound.play("@coin", 0.4)
    end
    refresh()
end

local function choose(cell: war.Cell)
    local board = vars.board
    local unit = board:isVisible("blue", cell) and board:unitAt(cell)
    local from = selected and unit and unit.side == "red" and war.stand(selected, unit)
    if from then
        carryOut(selected, { to = from, target = unit })
    elseif selected and not unit and #board:path(selected, cell) > 0 then
        carryOut(selected, { to = cell })
    else
        selected = if unit and unit.side == "blue" and unit ~= selected then unit else nil
        sound.play("pick")
        refresh()
    end
end

local pointer = vector.create(input.pointer())

local function moveCursor()
    local before, now = cursor, vector.create(input.pointer())
    cursor = now ~= pointer and view.cellAt(now.x, now.y) or cursor
    pointer = now
    for action, way in WAYS do
        if input.pressed(action) and vars.board:inside(cursor.x + way[1], cursor.y + way[2]) then
            cursor = { x = cursor.x + way[1], y = cursor.y + way[2] }
        end
    end
    view.point(cursor)
    if cursor.x ~= before.x or cursor.y ~= before.y then
        panel.refresh(cursor, selected)
    end
end

local function playOurs()
    sound.play("horn")
    while not war.isOver() do
        vars.listening = true
        wait()
        vars.listening = false
        moveCursor()
        local button = input.pressed("click") and panel.actionAt(input.screenPointer())
        for choice = 1, #vars.board.current.recruit do
            if input.pressed(`recruit{choice}`) or button == `recruit{choice}` then
                recruit(choice)
            end
        end
        if input.pressed("endTurn") or button == "endTurn" then
            break
        elseif input.pressed("confirm") or input.pressed("click") and view.cellAt(input.pointer()) then
            choose(cursor)
        elseif input.pressed("cancel") then
            selected = nil
            refresh()
        end
    end
    selected = nil
end

local function playTheirs()
    local side = vars.board.current
    wait(0.3)
    for _, unit in vars.board:unitsOf(side.id) do
        local order = not war.isOver() and computer.order(unit)
        if order then
            carryOut(unit, order)
        end
    end
    while computer.recruit(side) do
        recruit(computer.recruit(side))
    end
end

local function battle(greets: boolean)
    view.open()
    view.point(cursor)
    panel.open()
    refresh()
    if greets then
        card("Greywater Ford", HELP, "blue")
    end
    while not war.isOver() do
        (if vars.board.current.controller == "human" then playOurs else playTheirs)()
        vars.board:endTurn()
        refresh()
    end
    vars.winner = if war.leader("blue") then "blue" else "red"
    sound.play(if vars.winner == "blue" then "@win" else "fall")
    card(
        if vars.winner == "blue" then "The ford is yours" else "The Baron prevails",
        `It took {vars.board.turn} turns.`,
        vars.winner
    )
end

local function play()
    sound.music("muster")
    for round = 1, math.huge do
        local isNew = not vars.board or war.isOver()
        if isNew then
            vars.board, vars.winner = Board.new("ford"), nil
        end
        local scope = Scope.new()
        scope:spawn(battle, isNew and round == 1):wait()
        scope:close()
    end
end

screens.pause()
game.started:connect(play)
game.resumed:connect(play)
