"""The items, in the order of items.luau, and the pieces of the interface."""

from cast import bucket, cheese, cosy, jellyfish
from fittings import life_ring, wheel
from paint import (
    BRASS,
    CREAM,
    FLAME,
    GRASS,
    INK,
    MOON,
    NIGHT,
    OAK,
    PLASTER,
    ROSE,
    STONE,
    TEAL,
    WOOD,
    Canvas,
    Paint,
    save,
    tone,
)


def shell(c: Canvas) -> None:
    for x, y, r in ((-9, -6, 2), (-6, -4, 4), (-1, 0, 7)):
        c.ball(x, y, r, r, PLASTER)
    c.shape(PLASTER, 0, 6, 11, 9, 5, 0)
    c.oval(3, 2, 4, 5, ROSE)
    c.oval(3.5, 2.5, 2, 3, tone(ROSE, -2))


def items() -> None:
    icons = [Canvas(26, 26, -13, -13) for _ in range(17)]
    pole, plank, hat, cap, coin, conch, song, pail, water, model, decoy, tables, key, ring, helm, comb, fur = icons
    pole.line(WOOD, 2, -10, 10, 4, -4)
    pole.line(BRASS, 2, 3, -3, 6, -6)
    pole.line(BRASS, 1, 4, -3, 8, -1, 10, -3)
    pole.oval(7, -8, 2.5, 3.5, "#f28b3a")
    pole.oval(7, -7.5, 1.2, 2, MOON)
    plank.shape(PLASTER, -11, 6, 5, -10, 11, -11, 10, -5, -6, 11)
    plank.line(WOOD, 1, -7, 6, 5, -6)
    plank.dot(6, -8, INK)
    cosy(hat, 0, 2)
    cosy(cap, 0, 4)
    jellyfish(cap, 0, -2, 9, 7)
    coin.ball(0, 0, 7, 7, BRASS)
    coin.oval(0, 0, 5.5, 5.5, tone(BRASS, -1.5), 0.78)
    coin.box(-1, -2, 2, 4, MOON)
    shell(conch)
    shell(song)
    song.line(MOON, 1, 7, -5, 7, -11, 10, -9)
    song.oval(6, -4.5, 2, 1.6, MOON)
    bucket(pail, 0, 1)
    bucket(water, 0, 1, MOON)
    cheese(model, 0, 0, 9, FLAME)
    cheese(decoy, 0, 0, 9, MOON)
    for each in (water, decoy):
        for x, y in ((-10, -9), (9, -9), (10, 8)):
            each.box(x - 1, y, 3, 1, MOON)
            each.box(x, y - 1, 1, 3, MOON)
    tables.box(-7, -8, 16, 18, CREAM)
    tables.box(-9, -10, 16, 18, GRASS)
    tables.box(-9, -10, 3, 19, tone(GRASS, -1.5))
    tables.oval(0, -2, 4, 4, FLAME)
    tables.oval(2, -3, 3, 3, GRASS)
    key.oval(-6, -5, 5, 5, STONE, 0.5)
    key.line(STONE, 2, -3, -2, 8, 9)
    key.line(STONE, 2, 4, 5, 1, 8)
    key.line(STONE, 2, 7, 8, 5, 10)
    life_ring(ring, 0, 0, 10)
    wheel(helm, 0, 0, 8.5)
    comb.box(-10, -4, 21, 3, TEAL)
    for x in range(-10, 11, 2):
        comb.box(x, -1, 1, 6 * (x != 4), tone(TEAL, 1))
    fur.ball(0, 1, 7, 6, "#8f97bd")
    for i in range(7):
        fur.line(tone("#8f97bd", i % 3), 1, i - 4, 3, i * 3 - 9, -7 + abs(i - 3) * 2)
    save("items", *(icon.picture.outlined(INK) for icon in icons))


def interface() -> None:
    panel = Canvas(12, 12)
    rings: list[Paint] = [INK, tone(BRASS, -1.2), OAK, NIGHT]
    for inset, paint in enumerate(rings):
        panel.box(inset, inset, 12 - 2 * inset, 12 - 2 * inset, paint)
    for x in (1, 9):
        for y in (1, 9):
            panel.box(x, y, 2, 2, BRASS)
    save("panel", panel.picture)
