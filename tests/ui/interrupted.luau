-- An entry goes on after a pause, and takes nothing during it.
require("@clew/screens").pause()
local entry = ui.entry({})
entry:edit()
--< 2 type "ab"
--< 4 down menu
--< 5 up menu
--< 8 type "x"
--< 10 down confirm
--< 11 up confirm
--< 15 type "c\n"
print(entry.submitted:wait()) --> abc
