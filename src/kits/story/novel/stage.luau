--!strict
-- A novel's picture and music. A scene is plain data that never changes, so that any page can show its own again.

export type Backdrop = { image: string, title: any? }
export type Character = {
    image: string?,
    faces: { string }?, -- the names of its sheet's frames
    color: any?, -- of the name
    height: number?, -- as a share of the screen's
}
export type Figure = { face: string?, at: number }
export type Scene = { backdrop: string?, figures: { [string]: Figure }, music: string? }

const LISTENER_SHADE = "#d2d2e0"

const stage = {
    backdrops = {} :: { [string]: Backdrop },
    cast = {} :: { [string]: Character },
    scene = { figures = {} } :: Scene, -- where the story has got to, whatever is on show
}
local shown: Scene = stage.scene
local backdrop: any = nil
const sprites: { [string]: any } = {}

local function dismiss(thing: any, seconds: number)
    if seconds > 0 then
        thing:tween({ alpha = 0 }, seconds)
        thing.life = seconds
    else
        thing:destroy()
    end
end

-- It fills the screen and keeps its shape. The group around it is what a wipe crops.
local function newBackdrop(name: string?): any
    local w, h = screen.width, screen.height
    local frame = things.new("group", { w = w, h = h, originX = 0, originY = 0, depth = -20, crops = true })
    local own = name and stage.backdrops[name]
    local picture = if own
        then things.new("sprite", { image = own.image })
        else things.new("rect", { w = w, h = h, color = screen.background })
    picture.parent = frame
    picture.scale = math.max(w / picture.w, h / picture.h)
    picture:teleport(w / 2, h / 2)
    return frame
end

local function changeBackdrop(name: string?, seconds: number, wipes: boolean?)
    local old = backdrop
    backdrop = newBackdrop(name)
    if seconds > 0 and wipes then
        backdrop.w = 0
        backdrop:tween({ w = screen.width }, seconds, "sine", "inOut")
    elseif seconds > 0 then
        backdrop.alpha = 0
        backdrop:tween({ alpha = 1 }, seconds)
    end
    if old and seconds > 0 then
        old.life = seconds
    elseif old then
        old:destroy()
    end
end

local function placeFigure(name: string, figure: Figure, seconds: number)
    local character = stage.cast[name]
    local x = figure.at * screen.width
    -- A sprite that is made anew has no tween left to carry it off.
    if sprites[name] and seconds == 0 then
        sprites[name]:destroy()
        sprites[name] = nil
    end
    if not sprites[name] then
        local sprite = things.new("sprite", { image = character.image, x = x, y = screen.height, originY = 1 })
        sprite.scale = (character.height or 0.8) * screen.height / sprite.h
        sprite.depth = -10
        sprite.alpha = if seconds > 0 then 0 else 1
        sprites[name] = sprite
    end
    sprites[name].frame = (table.find(character.faces or {}, figure.face or "") or 1) - 1
    if seconds > 0 then
        sprites[name]:tween({ x = x, alpha = 1 }, seconds, "sine", "inOut")
    end
end

-- Brings the picture to a scene in that long. What an update has taken out of the game is left out.
function stage.show(scene: Scene, seconds: number, wipes: boolean?)
    if scene.backdrop ~= shown.backdrop then
        changeBackdrop(scene.backdrop, seconds, wipes)
    end
    for name, sprite in table.clone(sprites) do
        if not scene.figures[name] then
            sprites[name] = nil
            dismiss(sprite, seconds)
        end
    end
    for name, figure in scene.figures do
        if figure ~= shown.figures[name] and stage.cast[name] and stage.cast[name].image then
            placeFigure(name, figure, seconds)
        end
    end
    if scene.music ~= shown.music then
        sound.music(scene.music)
    end
    shown = scene
end

-- A copy of the story's scene, to change and then to make the story's.
function stage.draft(): Scene
    local scene = table.clone(stage.scene)
    scene.figures = table.clone(scene.figures)
    return scene
end

-- While one figure speaks, the others are in shade.
function stage.light(speaker: string)
    for name, sprite in sprites do
        sprite.color = if sprites[speaker] and name ~= speaker then LISTENER_SHADE else "#ffffff"
    end
end

return stage
