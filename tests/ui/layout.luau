local function show(widget)
    local box = widget.box
    print(box.x, box.y, box.w, box.h)
end
local fixed, growing = ui.label({ w = 50, h = 20 }), ui.label({ grow = 1 })
local row = ui.row({ anchor = "bottomLeft", x = 10, y = 5, w = 300, h = 40, gap = 10, fixed, growing })
local cells = {}
for index = 1, 3 do
    cells[index] = ui.image({ h = 10, wShare = 1 })
end
ui.grid({ columns = 2, wShare = 0.5, gap = 0, table.unpack(cells) })
wait()
show(row) --> 10 675 300 40
show(fixed) --> 10 685 50 20
show(growing) --> 70 675 240 40
show(cells[3]) --> 0 10 320 10

i18n.language = "ar"
fixed.visible = false
wait()
show(growing) --> 970 675 300 40
show(cells[3]) --> 960 10 320 10

local scope = Scope.new()
scope:spawn(ui.label, { name = "inside" })
print(ui.find("inside").open) --> true
scope:close()
print(ui.find("inside")) --> nil
print(pcall(fixed.add, fixed, row)) --> false a widget cannot be inside itself
ui.button({ presed = print }) --! did you mean 'pressed'?
