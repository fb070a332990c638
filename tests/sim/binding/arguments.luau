local function refusal(attempt)
    local worked, why = pcall(attempt)
    print(if worked then "fine" else (why:gsub("^.-:%d+: ", "")))
end

refusal(function()
    ui.button("Hi", print) --> too many arguments for button(properties); put them in one table, by name
end)
refusal(function()
    task.every(1, print, "x") --> too many arguments for every(seconds, action)
end)
refusal(function()
    ui.label({ "Mira", "Hello" }) --> a widget has one text; give any other by name, as in { "Hello", speaker = "Mira" }
end)

-- A handler, and a call that passes on another's results, may be given more than it wants.
refusal(function()
    local handler = stages.pop
    handler("a button")
    task.spawn(stages.pop, "a button")
    ui.label(("a b"):gsub(" ", "")) --> fine
end)

refusal(function()
    things.at(input.pointer(), "card")
    --> bad 'point' for at: expected two numbers, got one; a call gives both only as the last argument, so keep them first, as in local x, y = ...
end)
refusal(function()
    things.new("rect").tween({ x = 1 }, 1) --> tween needs its object first: call it with a colon, as in object:tween(...)
end)
refusal(function()
    things.new("rect", { width = 3 }) --> this rect has no 'width'; did you mean 'w'?
end)
refusal(function()
    require("@clew/screens").title({ subtitel = "x" })
    --> the screens have no option 'subtitel'; expected one of title, subtitle, hint, image, music, rows, settings, slots, actions, start
end)
print(profile.get("best", 7), profile.get("best")) --> 7 nil
