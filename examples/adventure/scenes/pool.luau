-- The two triggers turn the story: one starts its middle part, and the other its last.

local adventure = require("@clew/adventure")
local moon = require("../people/moon")
local tilda = require("../people/tilda")

local function meetMoon()
    tilda:walk(96, 158, "right")
    tilda:say("Excuse me. Lamplighters' Office. You're supposed to be in the sky.")
    moon:say("Four billion years of nights, dear, and not one off. And does anybody look up?")
    moon:say("So I'm staying here. Nobody misses me, and the water's hot.")
    tilda:face("down")
    tilda:say("Then I'll have to do something about both.")
    state.flags.metMoon = true
end

local function giveIn()
    moon:say("Well! I'm adored, and I'm freezing. It's just like being at work.")
    moon:say("Very well, I'll rise. Hup.")
    camera.shake(0.15, 0.4)
    sound.play("splash")
    wait(1)
    moon:say("I seem to have soaked up rather a lot of bath.")
    moon:say("You'll have to open the dome, dear, and find some way to throw me.")
    state.flags.moonWilling = true
end

local function takeBucket()
    tilda:play("stoop")
    state.flags.tookBucket = true
    adventure.give("bucket")
end

local function fillBucket()
    tilda:play("stoop")
    sound.play("splash")
    adventure.takeAway("bucket")
    adventure.give("moonwater")
    moon:say("Do help yourself. It comes off on everything.")
end

local function takeRing()
    if not state.flags.moonWilling then
        tilda:say("It's for emergencies. So far this is only a crisis.")
        return
    end
    tilda:play("pole")
    state.flags.tookRing = true
    adventure.give("ring")
    tilda:say("Now it's an emergency.")
end

local function openDome()
    tilda:play("reach")
    adventure.takeAway("wheel")
    state.flags.wheelFitted = true
    tilda:say("Hard a-starboard!")
    sound.play("ratchet")
    tilda:pose("reach")
    adventure.animate("shutter", "open")
    state.flags.domeOpen = true
    sound.play("solved")
    moon:say("Oh, look at it. They've left my place empty. Now for the push, dear.")
end

local function steamAndSong()
    if state.flags.asleep or state.flags.launching then
        return
    end
    things.new("emitter", {
        x = 200,
        y = 130,
        w = 190,
        h = 20,
        color = "#e6fbff30",
        rate = 9,
        lifetime = 4,
        speed = 11,
        angle = -90,
        spread = 30,
        size = 9,
        endScale = 2.5,
        endAlpha = 0,
    })
    while true do
        wait(16)
        if adventure.settled and not state.holds({ adventure = "talking" }) then
            moon:mutter("Pom-ti-pom... by the light of the silvery me...")
        end
    end
end

adventure.scene({
    name = "pool",
    title = "the pool",
    music = "soak",
    layers = { { image = "art/pool.png" }, { image = "art/pool-near.png", depth = 1 } },
    floors = { { { 14, 116 }, { 374, 118 }, { 374, 175 }, { 24, 175 } } },
    holes = {
        {
            { 74, 132 },
            { 100, 110 },
            { 300, 110 },
            { 326, 132 },
            { 304, 151 },
            { 250, 161 },
            { 150, 161 },
            { 96, 151 },
        },
    },
    perspective = { farY = 114, far = 0.85, nearY = 136, near = 1 },
    actors = { { character = moon, at = { 200, 138 } } },
    props = {
        {
            name = "hot",
            image = "art/water.png",
            at = { 86, 113 },
            clip = "hot",
            baseline = 0,
            when = { notFlag = "asleep" },
        },
        { name = "cold", image = "art/water.png", at = { 86, 113 }, clip = "cold", baseline = 0, when = "asleep" },
        { name = "shutter", image = "art/shutter.png", at = { 142, 0 }, when = { notFlag = "domeOpen" } },
        { name = "geyser", image = "art/geyser.png", at = { 160, 0 }, baseline = 130, when = "launching" },
        { name = "bucket", image = "art/bucket.png", at = { 52, 140 }, when = { notFlag = "tookBucket" } },
        { name = "ring", image = "art/ring.png", at = { 338, 62 }, when = { notFlag = "tookRing" } },
        { name = "wheel", image = "art/wheel.png", at = { 356, 83 }, when = "wheelFitted" },
    },
    ambience = steamAndSong,
    triggers = {
        { name = "meet", when = { notFlag = "metMoon" }, run = meetMoon },
        { name = "give in", when = { all = { "moonMoved", "asleep" }, notFlag = "moonWilling" }, run = giveIn },
    },
    hotspots = {
        {
            name = "bucket",
            label = "bucket",
            walkTo = { 48, 160 },
            look = "Nobody is using it.",
            take = takeBucket,
            use = takeBucket,
        },
        {
            name = "ring",
            label = "life ring",
            walkTo = { 338, 124 },
            facing = "right",
            look = "The pool is three feet deep, but Mrs Brine likes to have something to throw.",
            take = takeRing,
            use = takeRing,
        },
        {
            name = "winch",
            label = "winch",
            area = { 358, 84, 24, 32 },
            walkTo = { 352, 122 },
            facing = "right",
            look = Step.when(
                "domeOpen",
                tilda:line("The only bathhouse in the country that can come about."),
                tilda:line("It opens the dome. There's a square peg where a wheel used to be.")
            ),
            use = Step.when("domeOpen", tilda:line("It's as open as it gets."), tilda:line("Not without a wheel.")),
            useWith = {
                wheel = openDome,
                ring = "Round hole, square peg. It would only fool someone who wasn't going anywhere.",
                pole = "It would snap, and I signed for it.",
            },
        },
        {
            name = "dome",
            label = "dome",
            area = { 142, 0, 116, 28 },
            look = Step.when(
                "domeOpen",
                tilda:line("Straight up, and second on the left."),
                tilda:line("Copper shutters. The cables run down to a winch.")
            ),
        },
        {
            name = "chess",
            label = "floating chessboard",
            area = { 116, 125, 30, 14 },
            look = "Two gentlemen began this game in May. They've been taken away to be ironed.",
            use = "It's white's move, and white is at home in bed.",
        },
        {
            name = "water",
            label = "water",
            area = { { 90, 134 }, { 130, 116 }, { 270, 116 }, { 310, 134 }, { 270, 152 }, { 130, 152 } },
            walkTo = { 118, 158 },
            facing = "right",
            look = "Her shine has come off in it. It's like bathing in a lamp.",
            use = Step.when("asleep", tilda:line("Brr. Perfect."), tilda:line("Lovely and hot. That's the trouble.")),
            take = "It runs through my fingers. They'll glow for a week.",
            useWith = {
                bucket = fillBucket,
                cheese = function()
                    moon:say("Not in my bath! Use a bucket, like a civilised person.")
                end,
            },
        },
    },
    exits = { { to = "lobby", area = { 8, 52, 42, 62 }, walkTo = { 30, 120 } } },
})

return nil
