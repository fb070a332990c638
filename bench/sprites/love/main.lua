-- The scenes of ../clew, as a LÖVE game would have them. It prints a line like that of bench/frames.cpp.
local frames, scene, count = tonumber(arg[2]), arg[3], tonumber(arg[4])

local seed = 1
local function roll(limit)
    seed = seed * 16807 % 2147483647
    return seed / 2147483647 * limit
end

local sprites = {}
for i = 1, count do
    local sprite = { x = 40 + roll(1200), y = 40 + roll(640) }
    sprites[i] = sprite
    if scene == "scripted" then
        sprite.vx, sprite.vy = roll(120) - 60, roll(120) - 60
    else
        -- A SpriteBatch has a colour to multiply by, and none to add.
        sprite.r, sprite.g, sprite.b = roll(1), roll(1), roll(1)
        if scene == "velocity" then
            sprite.vx, sprite.vy = roll(20) - 10, roll(20) - 10
        else
            sprite.fromX, sprite.fromY, sprite.toX, sprite.toY = sprite.x, sprite.y, 40 + roll(1200), 40 + roll(640)
            sprite.frames = (10 + i % 10) * 60
        end
    end
end

local scenes = {}

function scenes.scripted(batch)
    for i = 1, count do
        local sprite = sprites[i]
        local x, y = sprite.x + sprite.vx / 60, sprite.y + sprite.vy / 60
        if x < 4 or x > 1276 then
            sprite.vx = -sprite.vx
        end
        if y < 4 or y > 716 then
            sprite.vy = -sprite.vy
        end
        sprite.x, sprite.y = x, y
        batch:add(x - 1, y - 1)
    end
end

function scenes.velocity(batch)
    for i = 1, count do
        local sprite = sprites[i]
        sprite.x, sprite.y = sprite.x + sprite.vx / 60, sprite.y + sprite.vy / 60
        batch:setColor(sprite.r, sprite.g, sprite.b)
        batch:add(sprite.x - 1, sprite.y - 1)
    end
end

function scenes.tweens(batch, frame)
    for i = 1, count do
        local sprite = sprites[i]
        local left = 1 - frame / sprite.frames
        local progress = 1 - left * left
        sprite.x = sprite.fromX + (sprite.toX - sprite.fromX) * progress
        sprite.y = sprite.fromY + (sprite.toY - sprite.fromY) * progress
        batch:setColor(sprite.r, sprite.g, sprite.b)
        batch:add(sprite.x - 1, sprite.y - 1)
    end
end

local function median(times)
    table.sort(times)
    return times[math.floor(#times / 2) + 1] * 1000
end

function love.run()
    local pixels = love.image.newImageData(2, 2)
    pixels:mapPixel(function()
        return 1, 1, 1, 1
    end)
    local image = love.graphics.newImage(pixels)
    image:setFilter("nearest")
    local batch = love.graphics.newSpriteBatch(image, count, "stream")
    local building, whole, calls = {}, {}, 0
    for frame = 1, frames do
        love.event.pump()
        local began = love.timer.getTime()
        batch:clear()
        scenes[scene](batch, frame)
        building[frame] = love.timer.getTime() - began
        love.graphics.clear()
        love.graphics.draw(batch)
        calls = love.graphics.getStats().drawcalls
        love.graphics.present()
        whole[frame] = love.timer.getTime() - began
    end
    local sum = 0
    for _, sprite in ipairs(sprites) do
        sum = sum + sprite.x + sprite.y
    end
    print(string.format("%.3f %.3f %d %d %.2f", median(building), median(whole), calls, batch:getCount(), sum))
    return function()
        return 0
    end
end
