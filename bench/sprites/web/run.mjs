import { compare } from "../../in_browser.mjs";

await compare({
  title: "20,000 scripted sprites",
  game: "bench/sprites/clew",
  script: "bench/sprites/web/peers.js",
  packages: ["pixi.js@8.23.0", "phaser@4.3.0"],
  libraries: {
    "PixiJS sprites": "pixi.js/dist/pixi.min.js",
    "PixiJS particles": "pixi.js/dist/pixi.min.js",
    Phaser: "phaser/dist/phaser.min.js",
  },
});
