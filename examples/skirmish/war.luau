-- The game's own rules for a fight. The kit has the rest.
export type Cell = { read x: number, read y: number }
export type Odds = { weapon: any, damage: number, strikes: number, chance: number, expected: number }
export type Order = { to: Cell, target: Unit? }

local war = {}

local function odds(weapon: any, target: Unit, at: Cell): Odds
    if not weapon then
        return { damage = 0, strikes = 0, chance = 0, expected = 0 }
    end
    local damage = math.round(weapon.damage * (1 - (target:resistance(weapon.type) or 0)))
    local chance = 1 - state.vars.board:defense(target, at) / 100
    local expected = math.min(damage * weapon.number * chance, target.hp)
    return { weapon = weapon, damage = damage, strikes = weapon.number, chance = chance, expected = expected }
end

-- The attacker takes its best weapon, and the target answers only with one of the same range.
function war.forecast(attacker: Unit, from: Cell, target: Unit): (Odds, Odds)
    local best: Odds, reply: Odds
    for _, weapon in data.unit_type[attacker.typeId].attack do
        local answer = nil
        for _, other in data.unit_type[target.typeId].attack do
            answer = if other.range == weapon.range then other else answer
        end
        local dealt, taken = odds(weapon, target, target), odds(answer, attacker, from)
        if not best or dealt.expected - taken.expected > best.expected - reply.expected then
            best, reply = dealt, taken
        end
    end
    return best, reply
end

-- The cell within reach that is safest to attack from, or nil.
function war.stand(unit: Unit, target: Unit): Cell?
    local board, best = state.vars.board, nil
    for _, cell in if unit.acted then {} else board:reach(unit) do
        if
            board:distance(cell, target) == 1 and (not best or board:defense(unit, cell) > board:defense(unit, best))
        then
            best = cell
        end
    end
    return best
end

function war.leader(side: string): Unit?
    for _, unit in state.vars.board:unitsOf(side) do
        if unit.leader then
            return unit
        end
    end
    return nil
end

function war.isOver(): boolean
    return not war.leader("blue") or not war.leader("red")
end

return war
