-- One run, from the first level to the last heart.
local effects = require("./effects")
local records = require("./records")
local upgrades = require("./upgrades")

local run = {}

export type Run = {
    seed: string,
    date: string?,
    stats: upgrades.Stats,
    level: number,
    hp: number,
    maxHp: number,
    usedSecondChance: boolean,
    coins: number,
    pay: number, -- What its coins will put in the purse.
    score: number,
    combo: number,
    comboTime: number,
    bestCombo: number,
    stunned: number,
    time: number,
    coinsLeft: number,
    coinsInLevel: number,
    cooldowns: { number }, -- For each egg, the share of its recharge that is left.
    power: string?,
    powerTime: number,
    finished: boolean?,
}

run.COMBO_SECONDS = 3

const MOODS = { "bold", "broody", "dizzy", "fluffy", "giddy", "lucky", "plucky", "rusty", "sunny", "tiny" }
const BIRDS = { "bantam", "chick", "dove", "finch", "goose", "hen", "lark", "quail", "robin", "wren" }

-- Any text is a seed. Its case and spacing do not matter, so one that is read aloud can be typed in.
local function seedFrom(text: string): string
    local seed = text:lower():gsub("%s+", " "):match("^ ?(.-) ?$") :: string
    return if seed ~= "" then seed else `{random.pick(MOODS)} {random.pick(BIRDS)} {random.integer(100, 999)}`
end

function run.begin(seed: string?): Run
    local stats = upgrades.stats(upgrades.bought())
    state.vars.run = {
        seed = seedFrom(seed or ""),
        stats = stats,
        level = 1,
        hp = 1 + stats.extra_hp,
        maxHp = 1 + stats.extra_hp,
        usedSecondChance = false,
        coins = 0,
        pay = 0,
        score = 0,
        combo = 0,
        comboTime = 0,
        bestCombo = 0,
        stunned = 0,
        time = 0,
        coinsLeft = 0,
        coinsInLevel = 0,
        cooldowns = table.create(math.max(1, 3 + stats.extra_projectile), 0),
        powerTime = 0,
    }
    return state.vars.run
end

function run.score(at: Thing, points: number)
    local now: Run = state.vars.run
    points = math.round(points * now.stats.score_multiplier)
    now.score += points
    effects.say(at, `+{points}`)
end

-- Coins and stuns in quick succession are each worth more than the last.
function run.chain(at: Thing, points: number)
    local now: Run = state.vars.run
    now.combo += 1
    now.comboTime = run.COMBO_SECONDS
    now.bestCombo = math.max(now.bestCombo, now.combo)
    run.score(at, points * now.combo)
    if now.combo >= 10 then
        achievements.earn("combo")
    end
end

function run.tick(delta: number)
    local now: Run = state.vars.run
    now.time += delta
    now.comboTime = math.max(0, now.comboTime - delta)
    now.powerTime = math.max(0, now.powerTime - delta)
    if now.comboTime == 0 then
        now.combo = 0
    end
    if now.powerTime == 0 then
        now.power = nil
    end
end

-- The reward has a name, so a run that is loaded and finished again counts once, even across a patch.
local function addToRecord(key: string, amount: number): number
    return profile.add(key, amount, "run")
end

-- Adds the run to the records. Gives its place among the high scores, if it has one.
function run.finish(): number?
    local now: Run = state.vars.run
    addToRecord("purse", math.floor(now.pay))
    addToRecord("deaths", if now.hp == 0 then 1 else 0)
    addToRecord("levels_completed", now.level - 1)
    addToRecord("play_time", now.time)
    records.raise("level_reached", now.level)
    records.raise("best_combo", now.bestCombo)
    if addToRecord("coins_collected", now.coins) >= 500 then
        achievements.earn("hoard")
    end
    if addToRecord("enemies_stunned", now.stunned) >= 100 then
        achievements.earn("omelette")
    end
    now.finished = true
    local entry = { score = now.score, level = now.level, seed = now.seed, date = now.date }
    return if now.score > 0 then records.enter(entry) else nil
end

return run
