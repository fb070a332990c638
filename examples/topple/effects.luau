-- Dust and noise. Nothing here changes how an accident goes.
local effects = {}

things.define("label", "text", { layer = "hud", size = 12, color = "#fbeed0", shadow = "#0c0e1a" })

-- A handler for `collided`. Heavier bodies sound lower, and harder hits louder.
function effects.knock(other: Thing?, impact: Impact, body: Thing)
    -- Both bodies hear of a hit, and only the faster one speaks.
    if impact.speed < 40 or (other and other:is("loose") and math.abs(other.vy) > math.abs(body.vy)) then
        return
    end
    local force = math.min(impact.speed / 300, 1)
    local pitch = math.clamp(body.mass ^ -0.2, 0.6, 1.6)
    sound.play(
        if body:is("hard") then "thud" else "knock",
        { volume = force, pitch = pitch, at = { impact.x, impact.y }, range = 1600 }
    )
    local dust = { x = impact.x, y = impact.y, color = "#d8cfc0a0", size = 3, endScale = 2.5, endAlpha = 0, depth = 5 }
    dust.speed, dust.slowing, dust.lifetime, dust.vary = 70 * force, 4, 0.6, 0.6
    things.burst(math.ceil(force * 7), dust)
end

function effects.sparkle(x: number, y: number, count: number)
    local sparks = { x = x, y = y, color = "#ffd866", shape = "spark", blend = "add", size = 5, depth = 6 }
    sparks.speed, sparks.slowing, sparks.lifetime, sparks.vary = 60 + count * 4, 4, 0.6, 0.6
    things.burst(count, sparks)
end

return effects
