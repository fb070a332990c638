// A page on a phone with a notch, worked by real touch events. Positions are in CSS pixels.

export const upright = { width: 390, height: 844, insets: { top: 47, bottom: 34, left: 0, right: 0 } };
export const sideways = { width: 844, height: 390, insets: { top: 0, bottom: 21, left: 47, right: 47 } };
/** For a new tab. */
export const phoneOf = ({ width, height }) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export const middleOf = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });

export async function hold(seen, screen) {
  const protocol = await seen.page.context().newCDPSession(seen.page);
  const touch = (type, ...touchPoints) => protocol.send("Input.dispatchTouchEvent", { type, touchPoints });
  /** It counts frames, since a game's ticks go back when it loads. */
  const settle = (frames = 5) =>
    seen.page.evaluate(async (count) => {
      const began = performance.now();
      for (let left = count; left > 0 || performance.now() - began < count * 17; left--)
        await new Promise(requestAnimationFrame);
    }, frames);
  const phone = {
    protocol,
    touch,
    settle,
    async turn({ width, height, insets }) {
      await seen.page.setViewportSize({ width, height });
      await protocol.send("Emulation.setSafeAreaInsetsOverride", { insets });
    },
    async tap(point, frames = 3) {
      await touch("touchStart", point);
      await settle(frames);
      await touch("touchEnd");
      await settle();
    },
    async drag(from, to, frames = 2) {
      await touch("touchStart", from);
      await settle(2);
      for (const share of [0.5, 1]) {
        await touch("touchMove", { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
        await settle(frames);
      }
      await touch("touchEnd");
      await settle();
    },
    /** The box of the picture and of each on-screen control, by its first action. */
    async controls() {
      const lines = (await seen.page.evaluate(() => window.clew.controls())).trim().split("\n");
      return Object.fromEntries(
        lines.map((line) => {
          const [kind, name, ...numbers] = line.split(" ");
          const [x, y, w, h] = numbers.map(Number);
          return [kind === "5" ? "more" : name, { x, y, w, h }];
        }),
      );
    },
    press: async (name, frames) => phone.tap(middleOf((await phone.controls())[name]), frames),
  };
  await phone.turn(screen);
  return phone;
}
