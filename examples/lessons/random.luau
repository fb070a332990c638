-- Random numbers: a stream with a seed gives the same ones for ever, and a stream without gives new ones each try.
camera.follow(nil)
things.new("text", { y = 5.8, size = 0.6, text = "Jump in the water, and see which garden grows back the same" })

local function plant(x: number, title: string, rng: Random)
    things.new("floor", { x = x, w = 9, h = 7, color = "#8fd177" })
    things.new("text", { x = x, y = -4.8, size = 0.8, bold = true, text = title })
    local bed = things.new("canvas", { x = x, depth = -5 })

    for _ = 1, rng:integer(18, 30) do -- A whole number, with both ends included.
        local flowerX, flowerY = rng:number(-3.8, 3.8), rng:number(-2.8, 2.8) -- Anything in between.
        local size = rng:pick({ 0.12, 0.16, 0.22 }) :: number -- Each is as likely as the others.
        local color = rng:weighted({ white = 6, ["#ff8fab"] = 3, ["#845ef7"] = 1 }) -- One in ten is violet.
        for petal = 1, 5 do
            local angle = petal / 5 * 2 * math.pi
            bed:circle(flowerX + math.cos(angle) * size * 1.3, flowerY + math.sin(angle) * size * 1.3, size, color)
        end
        bed:circle(flowerX, flowerY, size * 0.8, "#ffd43b")
    end
end

plant(-6, "random.new(42)", random.new(42))
plant(6, "random.new()", random.new())
