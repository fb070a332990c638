local entry = ui.entry({ value = "cfé" })
entry:edit()
input.typed:connect(function(text)
    assert(text:byte() >= 8 and text:byte() ~= 127)
end)
-- Left twice, with the action that the same key gives.
--< 2 type "\x02"
--< 2 down left
--< 3 up left
--< 4 type "\x02"
--< 5 type "a"
wait(6 / 60)
print(entry.value) --> café
-- Home, Delete, right, Backspace, End.
--< 7 type "\x01"
--< 7 type "\x7f"
--< 8 type "\x06"
--< 8 type "\b"
--< 9 type "\x05"
--< 9 type "e\n"
print(entry.submitted:wait()) --> fée
entry:close()

local sales = 0
local function buy()
    wait(0.1)
    sales += 1
end
local menu = ui.menu({ selected = 2, items = { { "Leave", run = error }, { "Buy", run = buy } } })
-- A row is not run again until it has finished.
--< 12 down confirm
--< 13 up confirm
--< 14 down confirm
--< 15 up confirm
--< 24 down confirm
--< 25 up confirm
wait(0.5)
print(menu.selected, sales) --> 2 2

ui.menu({ items = { { "Play", pressed = print } } }) --! main.luau:40:4: a menu's row has no 'pressed'; did you mean 'run'?
wait()
