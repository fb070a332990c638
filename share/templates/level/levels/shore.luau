-- A level's script runs each time that the level starts.
local saw = assert(things.find("saw"))

while true do
    saw:tween({ y = -saw.y }, 0.6, "sine", "inOut"):wait()
    wait(0.9)
end
