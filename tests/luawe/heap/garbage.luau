-- Far more is made than the limit holds, and what is kept stays whole.
local kept = {}
for round = 1, 40 do
    for i = 1, 20 do
        local text = string.rep("x", 4000) .. round .. i
        kept[i] = { text:sub(4001), { round } }
    end
    wait()
end
print(kept[20][1], kept[1][2][1]) --> 4020 40

--[[ file game.mwl
[game]
  id=test
  memoryLimit=1
[/game]
]]
