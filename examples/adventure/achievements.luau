achievements.define({
    name = "listener",
    title = "All Ears",
    text = "Hear the captain out without interrupting once.",
    when = function(): boolean
        return state.flags.heardStory == true and state.count("interruptions") == 0
    end,
})
achievements.define({ name = "hat", title = "Dressed to Sting", text = "Get past Mrs Brine.", when = "admitted" })
achievements.define({ name = "ode", title = "Patron of the Arts", text = "Inspire a wolf.", when = "decoyHung" })
achievements.define({
    name = "cat",
    title = "Acknowledged",
    text = "Get a word out of the cat.",
    hidden = true,
})
achievements.define({ name = "moonrise", title = "Bless You", text = "Put the Moon back.", when = "risen" })

return nil
