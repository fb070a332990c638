#!/usr/bin/env python3
"""Makes every model of the game, beside this script."""

import struct
from math import cos, hypot, pi, sin, tau
from pathlib import Path

from gltf import Bone, Motion, save

HERE = Path(__file__).parent
FUR, CREAM, DARK, COAT, WOOD = "#f08838", "#fff0d8", "#3a2a38", "#3c78c8", "#8a5a3c"


def swing(degrees: float, axis: int = 0, beats: int = 1, about: float = 0) -> Motion:
    def at(share: float) -> tuple[float, float, float, float]:
        x, y, z = (about + degrees * sin(tau * share * beats) if each == axis else 0 for each in range(3))
        return x, y, z, 0

    return at


def hop(height: float, beats: int, lean: float = 0, spin: float = 0) -> Motion:
    return lambda share: (lean, spin * share, 0, height * abs(sin(pi * share * beats)))


def fox() -> None:
    body = Bone("body", (0, 0.3, 0)).lathe((0, 0.22, 0), [(0.23, 0), (0.19, 0.2), (0.13, 0.38)], COAT)
    body.lathe((0, 0.56, 0), [(0.15, 0), (0.18, 0.04), (0.15, 0.08)], "#ffd24a")
    head = Bone("head", (0, 0.62, 0), body).box((0, 0.78, 0.01), (0.46, 0.3, 0.36), FUR, 0.82)
    head.box((0, 0.68, 0.03), (0.48, 0.1, 0.36), CREAM).box((0, 0.71, 0.25), (0.17, 0.12, 0.16), CREAM)
    head.box((0, 0.76, 0.33), (0.08, 0.06, 0.05), DARK)
    tail = Bone("tail", (0, 0.3, -0.18), body).ball((0, 0.4, -0.36), 0.15, FUR, 1.3).ball((0, 0.57, -0.42), 0.1, CREAM)
    bones = [body, head, tail]
    for side, name in ((1, "L"), (-1, "R")):
        head.box((side * 0.13, 1.03, 0), (0.16, 0.22, 0.09), FUR, 0.1)
        head.box((side * 0.13, 1, 0.035), (0.09, 0.14, 0.04), DARK, 0.1)
        head.box((side * 0.11, 0.82, 0.17), (0.05, 0.07, 0.03), DARK)
        leg = Bone("leg" + name, (side * 0.09, 0.26, 0), body).box((side * 0.09, 0.15, 0), (0.1, 0.24, 0.1), DARK)
        arm = Bone("arm" + name, (side * 0.19, 0.54, 0), body).box((side * 0.23, 0.45, 0), (0.09, 0.2, 0.1), COAT)
        leg.box((side * 0.09, 0.03, 0.03), (0.12, 0.06, 0.17), DARK)
        bones += [leg, arm.ball((side * 0.23, 0.32, 0), 0.06, DARK)]
    idle = {"body": hop(0.015, 2), "head": swing(14, 1), "tail": swing(18, 1, 2)}
    walk = {"body": hop(0.06, 2, 7), "legL": swing(48), "legR": swing(-48), "armL": swing(-45), "armR": swing(45)}
    cheer = {"body": hop(0.45, 1, 0, 360), "armL": swing(20, 2, 2, 140), "armR": swing(-20, 2, 2, -140)}
    tumble: dict[str, Motion] = {"body": lambda share: (-360 * share, 0, 0, 0.5 * sin(pi * share))}
    walk["tail"] = swing(25, 1)
    save(
        HERE / "fox.glb",
        bones,
        {"idle": (3, idle), "walk": (0.42, walk), "cheer": (0.7, cheer), "tumble": (0.6, tumble)},
    )


def crab() -> None:
    shell = "#e8503c"
    body = Bone("body").ball((0, 0.2, 0), 0.3, shell, 0.5)
    bones = [body]
    motions = {"body": hop(0.03, 4)}
    for side in (1, -1):
        body.box((side * 0.09, 0.37, 0.15), (0.03, 0.14, 0.03), shell).ball((side * 0.09, 0.46, 0.15), 0.055, CREAM)
        body.ball((side * 0.09, 0.46, 0.195), 0.025, DARK)
        claw = Bone(f"claw{side}", (side * 0.24, 0.2, 0.12), body).ball((side * 0.36, 0.28, 0.24), 0.12, "#ff7858")
        for gap in (-0.05, 0.05):
            claw.box((side * 0.36 + gap, 0.44, 0.24), (0.08, 0.16, 0.08), "#ff7858", 0.2)
        legs = Bone(f"legs{side}", (side * 0.2, 0.16, 0), body)
        for z in (-0.16, -0.05, 0.06):
            legs.box((side * 0.33, 0.15, z), (0.2, 0.04, 0.04), shell)
            legs.box((side * 0.42, 0.08, z), (0.02, 0.16, 0.02), shell, 2)
        bones += [claw, legs]
        motions |= {claw.name: swing(side * 22), legs.name: swing(16, 2, 3)}
    save(HERE / "crab.glb", bones, {"scuttle": (0.8, motions)})


def mill() -> None:
    tower = Bone("tower").lathe((0, -0.5, 0), [(0.85, 0), (0.55, 2.3)], "#f4e4c8", 8)
    tower.lathe((0, 1.8, 0), [(0.72, 0), (0.45, 0.45), (0, 0.8)], "#c8503c", 8)
    tower.box((0, 0.3, 0.66), (0.34, 0.7, 0.12), WOOD).box((0, 1.9, 0.62), (0.12, 0.12, 0.5), WOOD)
    sails = Bone("sails", (0, 1.9, 0.85), tower)
    sails.box(sails.at, (2.7, 0.07, 0.07), WOOD).box(sails.at, (0.07, 2.7, 0.07), WOOD)
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        sails.box(
            (0.85 * x - 0.2 * y, 1.9 + 0.85 * y + 0.2 * x, 0.85), (1 if x else 0.34, 1 if y else 0.34, 0.02), CREAM
        )
    save(HERE / "mill.glb", [tower, sails], {"turn": (9, {"sails": lambda share: (0, 0, 360 * share, 0)})})


def scenery() -> None:
    pine = Bone("pine").lathe((0, -0.2, 0), [(0.11, 0), (0.08, 0.7)], WOOD, 5)
    for i, green in enumerate(("#2f7d54", "#3a9460", "#52ac68")):
        pine.lathe((0, 0.35 + 0.4 * i, 0), [(0.62 - 0.15 * i, 0), (0, 0.8)], green)
    save(HERE / "pine.glb", [pine])
    tree = Bone("tree").lathe((0, -0.2, 0), [(0.13, 0), (0.07, 1.1)], WOOD, 5).ball((0, 1.2, 0), 0.52, "#f7a8c0")
    save(HERE / "blossom.glb", [tree.ball((0.36, 0.95, 0.14), 0.34, "#ffc4d4").ball((-0.32, 1, -0.1), 0.36, "#ee90b0")])
    rock = Bone("rock").ball((0, 0.1, 0), 0.42, "#8c90a8", 0.9).ball((0.34, 0, 0.2), 0.26, "#a4a8bc")
    save(HERE / "rock.glb", [rock])
    boat = Bone("boat").box((0, 0.05, 0), (0.45, 0.3, 1.2), WOOD, 1.5).box((0, 0.2, 0), (0.54, 0.02, 1.6), "#c89860")
    boat.box((0, 0.9, 0.2), (0.05, 1.5, 0.05), DARK).box((0, 1, -0.1), (0.02, 1.2, 0.9), CREAM, 0.1)
    save(HERE / "boat.glb", [boat])


def lighthouse() -> None:
    """As a MagicaVoxel file, in which z is up."""
    palette = ["#f8f0e0", "#d8483c", "#3a3a54", "#8c90a8", WOOD]
    white, red, iron, stone, wood = range(1, 6)

    def voxel(x: float, y: float, z: int) -> int:
        out = hypot(x, y)
        if z < 30:
            if out > (8.6 if z < 5 else 7.4 - z / 12):
                return 0
            is_window = abs(x) < 1 and z in (18, 19, 20)
            is_door = abs(x) < 2 and y < 0 and 5 <= z < 12
            return stone if z < 5 else wood if is_door else iron if is_window else (red, white)[z // 5 % 2]
        is_rail = z < 33 and 6 < out < 7.2 and (z == 32 or cos(x * 1.6) * cos(y * 1.6) > 0.3)
        if z < 38:
            return iron if (z == 30 and out < 7.2) or is_rail or abs(x) == abs(y) == 2.5 else 0
        return red if out < 6 - (z - 38) * 1.05 else 0

    places = [(x, y, z) for z in range(44) for y in range(18) for x in range(18)]
    cells = [bytes((x, y, z, color)) for x, y, z in places if (color := voxel(x - 8.5, y - 8.5, z))]
    colors = b"".join(bytes.fromhex(color[1:] + "ff") for color in palette).ljust(1024, b"\0")

    def chunk(name: bytes, body: bytes, children: bytes = b"") -> bytes:
        return name + struct.pack("<II", len(body), len(children)) + body + children

    parts = chunk(b"SIZE", struct.pack("<3I", 18, 18, 44))
    parts += chunk(b"XYZI", struct.pack("<I", len(cells)) + b"".join(cells)) + chunk(b"RGBA", colors)
    (HERE / "lighthouse.vox").write_bytes(b"VOX " + struct.pack("<I", 150) + chunk(b"MAIN", b"", parts))


if __name__ == "__main__":
    for make in (fox, crab, mill, scenery, lighthouse):
        make()
