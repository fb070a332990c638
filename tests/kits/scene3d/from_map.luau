--[[ file yard.tmx
<map orientation="hexagonal" width="3" height="1" tilewidth="16" tileheight="16" hexsidelength="8" staggeraxis="y" staggerindex="odd">
 <tileset firstgid="1" name="dots" tilewidth="1" tileheight="1" tilecount="8" columns="8">
  <image source="dots.png" width="8" height="1"/>
  <tile id="1"><properties><property name="height" type="float" value="0.5"/></properties></tile>
 </tileset>
 <layer name="Low" width="3" height="1"><data encoding="csv">1,2,0</data></layer>
 <layer name="High" width="3" height="1">
  <properties><property name="height" type="int" value="3"/></properties>
  <data encoding="csv">2,0,0</data>
 </layer>
</map>
]]
require("@clew/scene3d")
local yard = things.new("ground", { file = "yard.tmx" })
print(yard.shape, yard.columns, yard:level(0, 0), yard:level(1, 0), yard:level(2, 0)) --> hexRows 3 3.5 0.5 nil
