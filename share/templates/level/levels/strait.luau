-- Taking the coin lays a bridge, a plank at a time.
assert(things.find("toll")).destroyed:wait()

for x = 2, 7 do
    things.new("floor", { x = x, h = 2, color = "#d9a066" })
    sound.play("@blip", { pitch = x / 4 })
    wait(0.1)
end
