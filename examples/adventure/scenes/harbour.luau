-- The sandbank is a floor of its own, and the plank is a floor that joins it to the quay.

local adventure = require("@clew/adventure")
local captain = require("../people/captain")
local tilda = require("../people/tilda")

local function layPlank()
    tilda:play("stoop")
    sound.play("thud")
    adventure.takeAway("plank")
    state.flags.plankLaid = true
    tilda:say("I name this bridge Gerald.")
end

local function makeCap()
    tilda:play("stoop")
    sound.play("splash")
    adventure.takeAway("cosy")
    state.flags.tookJellyfish = true
    adventure.give("cap")
    tilda:say("It has climbed on top and settled down. That's a bathing cap, with a sting-proof lining.")
end

local orders = Ladder.new({ "Steady as she goes.", "Worm on the port bow!", "Hard a-nowhere!" })

local function steer()
    while not state.flags.launching do
        wait(14)
        if adventure.settled and not state.holds({ adventure = "talking" }) then
            captain:mutter(orders:next())
        end
    end
end

adventure.scene({
    name = "harbour",
    title = "the harbour",
    music = "aground",
    layers = {
        { image = "art/harbour-sky.png" },
        { image = "art/harbour-mud.png", when = { notFlag = "risen" } },
        { image = "art/harbour-sea.png", when = "risen" },
        { image = "art/harbour.png" },
        { image = "art/harbour-near.png", depth = 1 },
    },
    floors = {
        { { 254, 142 }, { 396, 142 }, { 396, 176 }, { 222, 176 }, { 228, 158 } },
        { { 36, 156 }, { 130, 154 }, { 150, 160 }, { 130, 174 }, { 36, 174 } },
        { area = { 136, 158, 100, 5 }, when = "plankLaid" },
    },
    perspective = { farY = 110, far = 1, nearY = 150, near = 1 },
    actors = { { character = captain, at = { 184, 104 } } },
    props = {
        {
            name = "wheel",
            image = "art/helm.png",
            at = { 170, 80 },
            clip = "wheel",
            depth = 1,
            when = { notFlag = "swappedWheel" },
        },
        { name = "ring", image = "art/helm.png", at = { 170, 80 }, clip = "ring", depth = 1, when = "swappedWheel" },
        {
            name = "plank",
            image = "art/plank.png",
            at = { 140, 155 },
            baseline = 0,
            when = { flag = "plankLaid", notFlag = "risen" },
        },
        {
            name = "jellyfish",
            image = "art/jellyfish.png",
            at = { 53, 148 },
            clip = "loop",
            when = { notFlag = "tookJellyfish" },
        },
    },
    ambience = steer,
    hotspots = {
        {
            name = "jellyfish",
            label = "jellyfish",
            walkTo = { 84, 164 },
            look = "Rubbery, waterproof, and just the size of my head. I don't like where this is going.",
            talk = "Hold on. I'll get you to some water.",
            take = "Ow! I'd need something thick and woolly between us.",
            use = "Ow! I'd need something thick and woolly between us.",
            useWith = { cosy = makeCap, pole = "It's having a bad enough night." },
        },
        {
            name = "mud",
            label = "soft mud",
            area = { { 150, 142 }, { 234, 142 }, { 210, 178 }, { 150, 178 } },
            walkTo = { 234, 161 },
            look = Step.when(
                "plankLaid",
                tilda:line("Gerald is holding up well."),
                tilda:line("Six feet of it between me and the sandbank. And about six feet down.")
            ),
            use = "I've lost boots in there that I still think about.",
            take = "Some always comes along by itself.",
            useWith = { plank = layPlank, bucket = "The baths charge extra for that.", pole = "I'm no vaulter." },
        },
        {
            name = "boat",
            label = "the Reluctant",
            area = { { 84, 96 }, { 234, 103 }, { 226, 132 }, { 116, 136 } },
            walkTo = { 256, 148 },
            look = "The night ferry. She's no later than usual.",
            use = "I'd get there just as soon by standing here.",
            useWith = { plank = "I don't need to go aboard. He carries." },
        },
        {
            name = "tides",
            label = "tide table",
            area = { 253, 96, 22, 20 },
            look = "'High water: 9.15.' Somebody has added 'PLEASE'.",
        },
        {
            name = "lighthouse",
            label = "lighthouse",
            area = { 24, 36, 16, 42 },
            look = "One lamp, and he gets a house with it. I'm in the wrong branch of the trade.",
        },
        {
            name = "net",
            label = "net",
            area = { 326, 70, 32, 40 },
            walkTo = { 340, 146 },
            look = "More holes than a net is supposed to have.",
            take = "It's the only thing holding the shed together.",
        },
        {
            name = "barrels",
            label = "barrels",
            area = { 326, 113, 37, 25 },
            walkTo = { 316, 146 },
            look = "Herring. They're the only fish in town who know where they'll be tomorrow.",
            use = "I opened one once. People still cross the road.",
        },
    },
    exits = { { to = "square", side = "right", walkTo = { 388, 154 } } },
})

return nil
