// The scene of ./clew in Babylon.js: with an object for each box, as Clew has; and with only a buffer of matrices.
/* global BABYLON */

const [count, frames] = [10000, 60];

let seed = 1;
function roll(limit) {
  seed = (seed * 16807) % 2147483647;
  return (seed / 2147483647) * limit;
}

/** `prepare(mesh)` gives the functions that place one box, and that end a frame. */
function play(prepare) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
  document.body.append(canvas);
  const engine = new BABYLON.Engine(canvas, false);
  const scene = new BABYLON.Scene(engine);
  scene.performancePriority = BABYLON.ScenePerformancePriority.Intermediate;
  scene.autoClear = true;
  new BABYLON.ArcRotateCamera("camera", -Math.PI / 2, Math.PI / 6, 190, BABYLON.Vector3.Zero()).fov = 0.698;
  new BABYLON.HemisphericLight("sky", BABYLON.Vector3.Up());
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(0.4, -0.8, 0.5));
  const [place, finish] = prepare(BABYLON.MeshBuilder.CreateBox("box"));

  const boxes = Array.from({ length: count }, () => ({
    x: roll(100) - 50,
    y: roll(100) - 50,
    vx: roll(8) - 4,
    vy: roll(8) - 4,
    rotation: 0,
  }));
  let frame = 0;
  engine.runRenderLoop(() => {
    for (let i = 0; i < count; i++) {
      const box = boxes[i];
      box.x += box.vx / 60;
      box.y += box.vy / 60;
      if (box.x < -50 || box.x > 50) box.vx = -box.vx;
      if (box.y < -50 || box.y > 50) box.vy = -box.vy;
      box.rotation += Math.PI / 180;
      place(i, box);
    }
    finish();
    scene.render();
    if (++frame === frames) console.log(boxes.reduce((sum, box) => sum + Math.abs(box.x + box.y), 0).toFixed(2));
  });
}

const colorOf = (i) => new BABYLON.Color4(((i + 1) % 256) / 255, 128 / 255, 200 / 255, 1);

function withInstances(mesh) {
  mesh.registerInstancedBuffer("color", 4);
  mesh.isVisible = false;
  const instances = Array.from({ length: count }, (_, i) => {
    const instance = mesh.createInstance("");
    instance.instancedBuffers.color = colorOf(i);
    return instance;
  });
  const place = (i, box) => {
    instances[i].position.set(box.x, 0.5, -box.y);
    instances[i].rotation.y = box.rotation;
  };
  return [place, () => {}];
}

function withThinInstances(mesh) {
  const matrices = new Float32Array(16 * count);
  const colors = Array.from({ length: count }, (_, i) => colorOf(i).asArray());
  mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
  mesh.thinInstanceSetBuffer("color", new Float32Array(colors.flat()), 4);
  const matrix = BABYLON.Matrix.Identity();
  const place = (i, box) => {
    BABYLON.Matrix.RotationYToRef(box.rotation, matrix);
    matrix.setTranslationFromFloats(box.x, 0.5, -box.y).copyToArray(matrices, 16 * i);
  };
  return [place, () => mesh.thinInstanceBufferUpdated("matrix")];
}

window.scenes = {
  "Babylon.js instances": () => play(withInstances),
  "Babylon.js thin instances": () => play(withThinInstances),
};
