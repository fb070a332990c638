local function tell(what)
    return function(number)
        print(what, number)
    end
end

-- Tabs show one page, and wrap around.
local first, second = ui.label("One"), ui.label("Two")
local tabs = ui.tabs({ items = { "A", "B" }, pages = { first, second }, w = 200, h = 40, changed = tell("tab") })
local column = ui.column({ tabs, first, second })
--< 3 click 150 20
--> tab 2
wait(5 / 60)
print(first.visible, second.visible) --> false true
tabs:focus()
--< 7 down right
--< 8 up right
--> tab 1
wait(5 / 60)
column:close()

-- A dropdown's list is left by cancel or by a click elsewhere, which chooses nothing.
local dropdown = ui.dropdown({ items = { "a", "b", "c" }, w = 200, h = 40, changed = tell("chose") })
--< 13 click 20 20
--< 15 down down
--< 16 up down
--< 17 down cancel
--< 18 up cancel
--< 20 click 20 20
--< 22 click 600 350
--< 24 click 20 20
--< 26 down down
--< 27 up down
--< 28 down confirm
--< 29 up confirm
--> chose 2
--< 31 click 20 20
wait(23 / 60)
-- Its list goes with it.
dropdown:close()

local rows = {}
for i = 1, 500 do
    rows[i] = { `Row {i}` }
end
local grid = ui.table({ columns = { { title = "Name" }, { title = "Unfilled" } }, items = rows, chosen = tell("row") })
grid.selected = 499
wait(2 / 60)
grid:focus()
--< 38 down down
--< 39 up down
--< 40 down confirm
--< 41 up confirm
--> row 500
wait(8 / 60)
grid:close()

-- What is scrolled out of a box takes no click, and the focus brings it into view.
local buttons = {}
for i = 1, 6 do
    buttons[i] = ui.button({
        `Button {i}`,
        h = 40,
        pressed = function()
            print("button", i)
        end,
    })
end
local box = ui.scrollBox({ w = 200, h = 60, table.unpack(buttons) })
--< 46 click 20 120
--< 48 click 20 20
--> button 1
wait(7 / 60)
buttons[6]:focus()
wait(2 / 60)
print(box.scroll > 150) --> true
--< 55 click 20 40
--> button 6
wait(6 / 60)
