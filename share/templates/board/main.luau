-- Click a blue unit, and then a hex or an enemy beside it. Enter ends the turn.
local Board = require("@clew/board").Board

const W, H = 120, 104

local vars = state.vars
vars.board = Board.new("meadow")

local canvas = things.new("canvas")
local selected: Unit? = nil
camera.teleport(4.25 * W, 2.6 * H)

local function hexagon(cell: Cell, style: Style)
    local x, y = vars.board:cellCenter(cell)
    local corners = {}
    for i = 1, 6 do
        corners[i] = vector.create(x * W + 58 * math.cos(i * math.pi / 3), y * H + 58 * math.sin(i * math.pi / 3))
    end
    canvas:polygon(corners, style)
end

local function draw(words: string)
    local board = vars.board
    canvas:clear()
    canvas:text(words, 0, -60, { size = 26 })
    for x = 0, board.width - 1 do
        for y = 0, board.height - 1 do
            hexagon({ x = x, y = y }, data.terrain_type[board:terrain(x, y).id].color)
        end
    end
    for _, cell in if selected then board:reach(selected) else {} do
        hexagon(cell, "#ffffff60")
    end
    for _, unit in board.units do
        local x, y = board:cellCenter(unit)
        canvas:circle(x * W, y * H, 34, board:side(unit.side).color)
        canvas:text(unit.hp, x * W, y * H - 18, { size = 26, bold = true, align = "center" })
    end
end

local function attack(unit: Unit, target: Unit)
    unit.acted, unit.moves = true, 0
    target.hp -= unit.type.attack[1].damage * (1 - vars.board:defense(target) / 100)
    sound.play("@hit", 0.5)
    if target.hp <= 0 then
        vars.board:remove(target)
    end
end

local function click(x: number, y: number)
    local board = vars.board
    local column, row = board:cellAt(x / W, y / H)
    local unit = column and board:unitAt(column, row)
    if unit and unit.side == "blue" then
        selected = unit
    elseif selected and unit and not selected.acted and table.find(board:targets(selected), unit) then
        attack(selected, unit)
    elseif selected and column then
        board:move(selected, column, row)
    end
end

local function playRed()
    local board = vars.board
    for _, unit in board:unitsOf(board:endTurn().id) do
        local enemy = board:enemiesOf("red")[1]
        if enemy and #board:targets(unit) == 0 then
            board:move(unit, board:approach(unit, enemy))
        end
        if board:targets(unit)[1] then
            attack(unit, board:targets(unit)[1])
        end
    end
    board:endTurn()
end

repeat
    draw(`Turn {vars.board.turn}. Pick a unit, and then a hex or an enemy. \{action:confirm} ends the turn.`)
    wait()
    if input.pressed("click") then
        click(input.pointer())
    elseif input.pressed("confirm") then
        selected = nil
        playRed()
    end
until #vars.board:unitsOf("blue") == 0 or #vars.board:unitsOf("red") == 0
draw(if #vars.board:unitsOf("red") == 0 then "You have won!" else "You have lost.")
