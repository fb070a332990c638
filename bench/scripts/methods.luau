-- Methods: a fight between classes that inherit.
local Unit = {}
Unit.__index = Unit
function Unit:alive()
    return self.health > 0
end
function Unit:damage()
    return self.strength
end
function Unit:hurt(amount)
    self.health = self.health - math.max(1, amount - self.armour)
end
function Unit:attack(other)
    other:hurt(self:damage())
    if not other:alive() then
        other.health, self.kills = 100, self.kills + 1
    end
end

local Archer = setmetatable({}, Unit)
Archer.__index = Archer
function Archer:damage()
    return Unit.damage(self) + self.kills % 3
end

local units = {}
for i = 1, 200 do
    local unit = { health = 100, strength = 5 + i % 9, armour = i % 4, kills = 0 }
    units[i] = setmetatable(unit, i % 3 == 0 and Archer or Unit)
end
for round = 1, 9000 do
    for i, unit in ipairs(units) do
        unit:attack(units[(i + round) % 200 + 1])
    end
end
print(units[1].kills + units[3].kills)
