--[[ file art.mwl
[sheet]
  image=dots.png
  width=1
  height=1
  [clip]
    id=run
    frames=2-4
  [/clip]
[/sheet]
]]
-- A clip may be named before the image that has it.
things.define("runner", "sprite", { clip = "run" })
print(things.new("runner", { image = "dots.png" }).frame) --> 2
print(things.new("sprite", { clip = "run", image = "dots.png" }).clip) --> run
for _, thing in things.all() do
    thing:destroy()
end
wait()
things.new("runner") --! needs an image
