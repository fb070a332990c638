local mover = things.new("rect")
task.queue({ Step.wait(0.1), Step.call(print, "first") })
task.queue(Step.noting("doing", "second", function()
    print(state.vars.doing)
end))
task.queue({ Step.when({ notFlag = "key" }, Step.stop()), Step.call(print, "never") })
print(task.busy) --> true
wait(0.2)
--> first
--> second
print(task.busy, state.vars.doing) --> false nil

-- Skipping ends as watching does, however the action waits.
task.queue(function()
    mover:tween({ x = 50 }, 10):wait()
    wait(100)
    Step.par({ Step.wait(9), Step.setVar("a", 1), Step.setVar("a", 2, true) }):run()
    state.flags.done = true
end)
wait()
task.skip()
wait(0.02)
print(mover.x, state.vars.a, state.flags.done, time.now < 1) --> 50 1 true true

state.place = "hall"
state.place = "hall"
state.note("knocks")
state.learn("b")
state.learn("a")
state.learn("b")
print(state.visits("hall"), state.count("knocks"), table.concat(state.known(), " ")) --> 2 1 b a
print(state.holds({ flag = "done", knows = { "a", "b" }, var = "a", equals = 1, none = { { place = "yard" } } })) --> true
print(state.holds({ any = { "no", { notVisited = "hall" } } })) --> false

achievements.define({ name = "done", when = "done" })
print(achievements.earned:wait(), achievements.has("done")) --> done true
print(state.holds({ flga = "x" })) --! a condition has no 'flga'; did you mean 'flag'?
