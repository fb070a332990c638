-- What the computer would do. It can advise either side.
local war = require("./war")

local computer = {}

function computer.recruit(side: Side): number?
    local board = state.vars.board
    local choice = (#board:unitsOf(side.id) + board.turn) % #side.recruit + 1
    local canPay = side.gold >= data.unit_type[side.recruit[choice]].cost
    return if canPay and #board:recruitCells(side.id) > 0 then choice else nil
end

local function bestAttack(unit: Unit): war.Order?
    local best, most = nil, -2
    for _, target in state.vars.board:enemiesOf(unit.side) do
        -- A leader fights only from its keep.
        local to = war.stand(unit, target)
        if to and (not unit.leader or state.vars.board:terrain(to).keep) then
            local dealt, taken = war.forecast(unit, to, target)
            local worth = dealt.expected * (if target.leader or dealt.expected == target.hp then 2 else 1)
            if worth - taken.expected * 0.7 > most then
                best, most = { to = to, target = target }, worth - taken.expected * 0.7
            end
        end
    end
    return best
end

-- It attacks if that pays, or else takes a village, or else marches on the other leader.
function computer.order(unit: Unit): war.Order?
    local board, attack = state.vars.board, bestAttack(unit)
    if attack or unit.leader then
        return attack
    end
    for _, cell in board:reach(unit) do
        if board:terrain(cell).gives_income and (board:ownerOf(cell) ~= unit.side or unit.hp < unit.maxHp / 3) then
            return { to = cell }
        end
    end
    local x, y = board:approach(unit, war.leader(if unit.side == "red" then "blue" else "red"))
    return { to = { x = x, y = y } }
end

return computer
