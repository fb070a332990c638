// The scripted scene of ../clew, in PixiJS and in Phaser. Each prints the same answer after as many frames.
/* global PIXI, Phaser */

const [count, frames] = [20000, 240];

let seed = 1;
function roll(limit) {
  seed = (seed * 16807) % 2147483647;
  return (seed / 2147483647) * limit;
}

/** Gives the function that moves them for one frame. */
function scatter(makeSprite) {
  const [sprites, speedsX, speedsY] = [[], [], []];
  for (let i = 0; i < count; i++) {
    sprites.push(makeSprite(40 + roll(1200), 40 + roll(640)));
    speedsX.push(roll(120) - 60);
    speedsY.push(roll(120) - 60);
  }
  let frame = 0;
  return () => {
    for (let i = 0; i < count; i++) {
      const sprite = sprites[i];
      const x = sprite.x + speedsX[i] / 60;
      const y = sprite.y + speedsY[i] / 60;
      if (x < 4 || x > 1276) speedsX[i] = -speedsX[i];
      if (y < 4 || y > 716) speedsY[i] = -speedsY[i];
      sprite.x = x;
      sprite.y = y;
    }
    if (++frame === frames) console.log(sprites.reduce((sum, sprite) => sum + (sprite.x + sprite.y), 0).toFixed(2));
  };
}

function dot() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  Object.assign(canvas.getContext("2d"), { fillStyle: "white" }).fillRect(0, 0, 2, 2);
  return canvas;
}

async function startPixi() {
  const app = new PIXI.Application();
  await app.init({ width: 1280, height: 720, preference: "webgl", antialias: false });
  document.body.append(app.canvas);
  return [app, PIXI.Texture.from(dot())];
}

window.scenes = {
  async "PixiJS particles"() {
    const [app, texture] = await startPixi();
    const container = app.stage.addChild(new PIXI.ParticleContainer({ dynamicProperties: { position: true } }));
    const particleAt = (x, y) => new PIXI.Particle({ texture, x, y, anchorX: 0.5, anchorY: 0.5 });
    app.ticker.add(scatter((x, y) => container.addParticle(particleAt(x, y))));
  },

  async "PixiJS sprites"() {
    const [app, texture] = await startPixi();
    app.ticker.add(scatter((x, y) => app.stage.addChild(new PIXI.Sprite({ texture, x, y, anchor: 0.5 }))));
  },

  Phaser() {
    let move;
    const scene = {
      create() {
        this.textures.addCanvas("dot", dot());
        move = scatter((x, y) => this.add.image(x, y, "dot"));
      },
      update: () => move(),
    };
    new Phaser.Game({ type: Phaser.WEBGL, width: 1280, height: 720, pixelArt: true, banner: false, scene });
  },
};
