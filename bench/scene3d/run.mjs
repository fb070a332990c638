import { compare } from "../in_browser.mjs";

await compare({
  title: "10,000 moving boxes",
  game: "bench/scene3d/clew",
  script: "bench/scene3d/babylon.js",
  packages: ["babylonjs@9.39.0"],
  libraries: { "Babylon.js instances": "babylonjs/babylon.js", "Babylon.js thin instances": "babylonjs/babylon.js" },
});
