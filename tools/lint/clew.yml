# What Luawe adds to Luau, for selene. `clew check` knows each global's members.
base: luau
globals:
  achievements: { any: true }
  stages: { any: true }
  ui: { any: true }
  Ladder: { any: true }
  camera: { any: true }
  camera3d: { any: true }
  data: { any: true }
  game: { any: true }
  i18n: { any: true }
  input: { any: true }
  level: { any: true }
  player: { any: true }
  profile: { any: true }
  random: { any: true }
  screen: { any: true }
  settings: { any: true }
  sound: { any: true }
  state: { any: true }
  task: { any: true }
  things: { any: true }
  time: { any: true }
  vector: { any: true }
  wait: { any: true }
  Color: { any: true }
  Event: { any: true }
  HookRegistry: { any: true }
  ReactionTable: { any: true }
  Scope: { any: true }
  Step: { any: true }
  math.round:
    args: [{ type: number }, { type: number, required: false }]
  math.lerp:
    args: [{ type: number }, { type: number }, { type: number }]
  math.map:
    args: [{ type: number }, { type: number }, { type: number }, { type: number }, { type: number }]
  assert:
    args: [{ type: any }, { type: "...", required: false }]
  vector.create:
    args: [{ type: number }, { type: number, required: false }, { type: number, required: false }]
