-- Wider than the screen, so it scrolls, and its layers move at four speeds.

local adventure = require("@clew/adventure")
local tilda = require("../people/tilda")

local function takeCoin()
    if state.flags.tookCoin then
        tilda:say("The rest are mostly for ponies.")
    elseif state.flags.heardStory then
        tilda:play("stoop")
        sound.play("splash")
        state.flags.tookCoin = true
        adventure.give("coin")
        tilda:say("One wish granted, one penny earned.")
    else
        tilda:say("By-law twelve: you may keep a coin if you grant its wish. They come with labels.")
        tilda:say("'A pony.' 'A pony.' 'A quieter pony.' Ah, here's one.")
        tilda:say("'I wish that somebody would let me finish my story. Captain Bollard.'")
        state.flags.readWish = true
    end
end

local function turnTap()
    if state.flags.clockOut then
        tilda:say("It stays off. Science needs it.")
    elseif not state.flags.sawClock then
        tilda:say("There's little enough light tonight. I'd need a good reason.")
    else
        tilda:play("pole")
        sound.play("flame", { pitch = 0.6 })
        state.flags.clockOut = true
        tilda:say("I hereby eclipse the town clock.")
        tilda:say("Was that a scream, from the hill?")
    end
end

local catLines =
    Ladder.new({ "Evening, Alderman.", "Seen the Moon at all?", "I know that you can hear me." }, "Good talk.")

local function greetCat()
    tilda:say(catLines:next())
    state.note("greetings")
    if state.count("greetings") >= 3 then
        sound.play("mew")
        achievements.earn("cat")
    end
end

local function chimneySmoke()
    for _, top in { { 74, 12 }, { 148, 2 }, { 588, 10 } } do
        things.new("emitter", {
            x = top[1],
            y = top[2],
            color = "#8d92c940",
            rate = 3,
            lifetime = 4,
            speed = 7,
            angle = -50,
            spread = 25,
            size = 4,
            endScale = 2.5,
            endAlpha = 0,
        })
    end
end

adventure.scene({
    name = "square",
    title = "the square",
    music = "tiptoe",
    layers = {
        { image = "art/sky.png", parallax = 0.2 },
        { image = "art/square-far.png", parallax = 0.5 },
        { image = "art/square.png" },
        { image = "art/square-near.png", parallax = 1.3, depth = 1 },
    },
    floors = { { 6, 140, 628, 36 } },
    holes = { { { 258, 148 }, { 272, 138 }, { 328, 138 }, { 342, 148 }, { 330, 163 }, { 270, 163 } } },
    perspective = { farY = 136, far = 0.88, nearY = 150, near = 1 },
    props = {
        { name = "face", image = "art/clock.png", at = { 178, 20 }, when = { notFlag = "clockOut" } },
        { name = "fountain", image = "art/fountain.png", at = { 262, 102 }, clip = "loop", baseline = 150 },
        { name = "cat", image = "art/cat.png", at = { 236, 98 }, clip = "loop" },
    },
    ambience = chimneySmoke,
    hotspots = {
        {
            name = "coins",
            label = "coins",
            area = { 272, 136, 56, 13 },
            walkTo = { 254, 154 },
            look = "Wishes, at a penny each. I could do with a penny.",
            take = takeCoin,
            use = takeCoin,
            useWith = { pole = "No fishing. That's by-law eleven.", coin = "I worked for this." },
        },
        {
            name = "fountain",
            label = "fountain",
            walkTo = { 254, 154 },
            look = "The founder of our town, or a haddock. The sculptor never said.",
            use = "I wish the Moon were up. No? Worth a try.",
            take = takeCoin,
            useWith = { bucket = "Plain water. I know where there's some that shines." },
        },
        {
            name = "cat",
            label = "cat",
            walkTo = { 228, 142 },
            look = "The Alderman. He can see perfectly well, and isn't going to help.",
            talk = greetCat,
            use = greetCat,
            take = "People have tried. You can tell them by the plasters.",
            useWith = {
                comb = "I'd lose the hand. Besides, it takes a dog.",
                shell = "He has never made a fine sound in his life.",
                cheese = "He looks at it, and then at me, as if we were both cheese.",
            },
        },
        {
            name = "tap",
            label = "gas tap",
            area = { 187, 64, 17, 17 },
            walkTo = { 184, 141 },
            facing = "right",
            look = "It feeds the lamp behind the clock face.",
            use = "It's too high for hands. That's what the hook on my pole is for.",
            useWith = { pole = turnTap },
        },
        {
            name = "clock",
            label = "town clock",
            area = { 177, 19, 36, 36 },
            walkTo = { 184, 141 },
            facing = "right",
            look = Step.when(
                "clockOut",
                tilda:line("Now nobody knows how late she is."),
                tilda:line("Big, round and yellow. It's the nearest thing to a moon that we've got.")
            ),
            useWith = { pole = turnTap },
        },
        {
            name = "laws",
            label = "by-laws",
            area = { 178, 92, 22, 22 },
            look = "'Twelve: whoever grants a wish may keep the coin. Thirteen: no more ponies.'",
        },
        {
            name = "lamp",
            label = "street lamp",
            area = { 140, 60, 17, 78 },
            walkTo = { 134, 142 },
            look = "Number two hundred and twelve. Some of my best work.",
            talk = "Keep it up. You're doing very well.",
            useWith = { pole = "It's lit. I don't do encores.", decoy = "It needs hanging where the wolf can see it." },
        },
        {
            name = "houses",
            label = "houses",
            area = { 26, 44, 134, 86 },
            walkTo = { 100, 142 },
            look = "All indoors, with the curtains drawn. She may have a point about us.",
            use = "If I knock, they'll only ask when the Moon will be fixed.",
        },
        {
            name = "footprints",
            label = "footprints",
            area = { { 342, 164 }, { 430, 138 }, { 448, 142 }, { 356, 174 } },
            look = "They lead to the baths. I never knew that she had feet.",
            take = "They've soaked in. I'd need it fresh, and a bucket.",
        },
    },
    exits = {
        { to = "harbour", side = "left", walkTo = { 12, 152 } },
        { to = "lobby", label = "the baths", area = { 424, 70, 42, 62 }, walkTo = { 445, 141 } },
        { to = "hill", side = "right", walkTo = { 628, 152 } },
    },
})

return nil
