-- Each waiter hears only of the overlay that it pushed.
local function ask(overlay)
    stages.push(overlay)
    return stages.popped:wait()
end
local answer = ask(function()
    local first, second = ask(function()
        stages.pop(1, { "two" })
    end)
    print(first, second[1]) --> 1 two
    stages.pop("outer")
end)
print(answer) --> outer

stages.define({ name = "card", hold = 0.05 })
print(ask("card") == nil) --> true
