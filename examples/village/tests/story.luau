local rpg = require("@clew/rpg")
local test = require("@clew/test")

local vars = state.vars

local function settle()
    repeat
        wait()
    until rpg.settled
end

local function apply(command)
    rpg.perform(command)
    settle()
end

local function begin()
    wait(1)
    test.press("confirm")
end

-- Takes no time over the opening.
local function skipOpening()
    state.flags.partner = true
    vars.party:add(require("../fight").creature("puddlepup", 3))
    begin()
    settle()
end

test.case("Tobin sells what can be paid for, and no more", function()
    skipOpening()
    apply("use tobin")
    apply("choose Buy a honey cake for 10 (you have 0)")
    apply("choose Buy a tonic for 8 (you have 0)")
    test.expect(table.concat(rpg.commands), "choose Goodbye")
    test.expect(vars.pack.money, 2)
end)

test.case("the brambles keep the Thornhart out of reach until they are cut", function()
    skipOpening()
    apply("use village_exit")
    apply("use bramble1")
    test.expect(table.find(rpg.commands, "use thornhart"), nil)
    state.flags.shears = true
    apply("use bramble1")
    test.expect(table.find(rpg.commands, "use thornhart"))
end)

local function position(words: string): number?
    for i, command in rpg.commands do
        if command:find(words, 1, true) then
            return i
        end
    end
    return nil
end

local function bestAnswer()
    local lead = vars.party.lead
    if lead and lead.hp < lead.maxHp * 0.4 and position("Tonic") then
        return position("Tonic")
    end
    local cake = not state.flags.befriended and position("Honey cake")
    local isPoor = position("Goodbye") and not position("Buy a tonic")
    return cake or position("Flare") or position("Sell") or isPoor and position("Goodbye") or 1
end

-- Reads and answers with the keys, until the player can walk again.
local function talk()
    repeat
        wait(0.3)
        local message = rpg.message
        if message then
            wait(#message / 40 + 0.1)
            for _ = 2, if rpg.settled then bestAnswer() :: number else 1 do
                test.press("down")
            end
            test.press("confirm")
        end
    until rpg.settled and not rpg.message
end

-- Clicks on an event until it has had its effect. A wild creature may get in the way.
local function visit(id: string, isDone: (() -> unknown)?)
    repeat
        test.click(rpg.map:cellCenter(rpg.walker(id).x, rpg.walker(id).y))
        talk()
    until not isDone or isDone()
end

local function flagged(name)
    return function()
        return state.flags[name]
    end
end

local function leave()
    local area = rpg.area
    visit(`{area}_exit`, function()
        return rpg.area ~= area
    end)
end

-- `clew test --filter won --record FILE` keeps what this presses. tests/demo.input is a recording of that file.
test.case("the wood can be won back", function()
    begin()
    talk()
    visit("pip", function()
        return rpg.quests:status("friend") == "active"
    end)
    leave()
    for _, id in { "petal1", "petal2", "chest", "petal3" } do
        visit(id, flagged(id))
    end
    leave()
    visit("maud", flagged("brewed"))
    visit("isla", flagged("shears"))
    visit("tobin")
    visit("maud")
    leave()
    visit("bramble1", flagged("cut"))
    visit("thornhart", flagged("calmed"))
    wait(1)
    test.expect(rpg.endingReached, "calmed")
    test.expect(rpg.quests:status("hart"), "complete")
end)
