"""Builds small models from coloured solids, and writes them as GLB. As in glTF, y is up and the front faces z."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import cos, radians, sin, tau
from pathlib import Path

Vector = tuple[float, float, float]
# From a share of the clip to degrees about x, y and z, and a rise.
Motion = Callable[[float], tuple[float, float, float, float]]
KEYS = 16


def linear(color: str) -> list[float]:
    return [(int(color[i : i + 2], 16) / 255) ** 2.2 for i in (1, 3, 5)]


def quaternion(x: float, y: float, z: float) -> list[float]:
    (sx, cx), (sy, cy), (sz, cz) = ((sin(radians(turn / 2)), cos(radians(turn / 2))) for turn in (x, y, z))
    return [
        sx * cy * cz + cx * sy * sz,
        cx * sy * cz - sx * cy * sz,
        cx * cy * sz + sx * sy * cz,
        cx * cy * cz - sx * sy * sz,
    ]


@dataclass
class Bone:
    """It turns about `at`. That and its solids are measured from the model's origin."""

    name: str
    at: Vector = (0, 0, 0)
    parent: "Bone | None" = None
    triangles: list[tuple[Vector, str]] = field(default_factory=list)

    def face(self, corners: Sequence[Vector], color: str) -> None:
        for i in range(2, len(corners)):
            self.triangles += [(corners[j], color) for j in (0, i - 1, i)]

    def loft(self, rings: Sequence[Sequence[Vector]], color: str) -> None:
        for low, high in pairwise(rings):
            for i in range(len(low)):
                self.face([low[i - 1], low[i], high[i], high[i - 1]], color)
        self.face(rings[0][::-1], color)
        self.face(rings[-1], color)

    def lathe(self, foot: Vector, profile: Sequence[tuple[float, float]], color: str, sides: int = 7) -> "Bone":
        """Each of the profile's points is a radius and a height."""
        x, y, z = foot
        turns = [tau * (i + 0.5) / sides for i in range(sides)]
        self.loft([[(x + r * sin(a), y + h, z + r * cos(a)) for a in turns] for r, h in profile], color)
        return self

    def box(self, middle: Vector, size: Vector, color: str, taper: float = 1) -> "Bone":
        """Its top is `taper` times as large as its foot."""
        (x, y, z), (w, h, d) = middle, (side / 2 for side in size)
        square = ((1, 1), (1, -1), (-1, -1), (-1, 1))
        levels = ((1.0, -h), (taper, h))
        self.loft([[(x + a * w * share, y + up, z + b * d * share) for a, b in square] for share, up in levels], color)
        return self

    def ball(self, middle: Vector, radius: float, color: str, squash: float = 1) -> "Bone":
        profile = [(radius * sin(tau * i / 8), -radius * squash * cos(tau * i / 8)) for i in range(5)]
        return self.lathe(middle, profile, color)


class Writer:
    def __init__(self) -> None:
        self.blob = b""
        self.views: list[object] = []
        self.accessors: list[object] = []

    def add(self, rows: Sequence[Sequence[float]], as_bytes: bool = False) -> int:
        width = len(rows[0])
        form = f"<{width}{'B' if as_bytes else 'f'}"
        packed = [struct.pack(form, *(round(value, 4) for value in row)) for row in rows]
        columns = list(zip(*(struct.unpack(form, row) for row in packed), strict=True))
        self.views.append({"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(b"".join(packed))})
        self.blob += b"".join(packed)
        self.accessors.append(
            {
                "bufferView": len(self.views) - 1,
                "componentType": 5121 if as_bytes else 5126,
                "count": len(rows),
                "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
                "min": [min(column) for column in columns],
                "max": [max(column) for column in columns],
            }
        )
        return len(self.accessors) - 1

    def animation(self, name: str, seconds: float, motions: dict[str, Motion], bones: Sequence[Bone]) -> object:
        times = self.add([[seconds * i / KEYS] for i in range(KEYS + 1)])
        samplers, channels = [], []
        for index, bone in enumerate(bones):
            if bone.name not in motions:
                continue
            keys = [motions[bone.name](i / KEYS) for i in range(KEYS + 1)]
            x, y, z = offset(bone)
            turns = [quaternion(*key[:3]) for key in keys]
            for path, rows in (("rotation", turns), ("translation", [[x, y + key[3], z] for key in keys])):
                samplers.append({"input": times, "output": self.add(rows)})
                channels.append({"sampler": len(samplers) - 1, "target": {"node": index, "path": path}})
        return {"name": name, "samplers": samplers, "channels": channels}


def offset(bone: Bone) -> list[float]:
    return [own - above for own, above in zip(bone.at, bone.parent.at if bone.parent else (0, 0, 0), strict=True)]


def save(path: Path, bones: Sequence[Bone], clips: dict[str, tuple[float, dict[str, Motion]]] | None = None) -> None:
    """The first bone is the root. With clips, the bones are a skin's joints."""
    out = Writer()
    corners = [(point, color, index) for index, bone in enumerate(bones) for point, color in bone.triangles]
    attributes = {
        "POSITION": out.add([point for point, _, _ in corners]),
        "COLOR_0": out.add([linear(color) for _, color, _ in corners]),
    }
    nodes: list[dict[str, object]] = [{"name": bone.name, "translation": offset(bone)} for bone in bones]
    for node, bone in zip(nodes, bones, strict=True):
        if children := [index for index, other in enumerate(bones) if other.parent is bone]:
            node["children"] = children
    nodes.append({"mesh": 0})
    file: dict[str, object] = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, len(bones)]}]}
    if clips:
        attributes["JOINTS_0"] = out.add([[index, 0, 0, 0] for _, _, index in corners], as_bytes=True)
        attributes["WEIGHTS_0"] = out.add([[1, 0, 0, 0]] * len(corners))
        binds = out.add([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(-part for part in bone.at), 1] for bone in bones])
        nodes[-1]["skin"] = 0
        file["skins"] = [{"joints": list(range(len(bones))), "inverseBindMatrices": binds}]
        file["animations"] = [out.animation(name, *clip, bones) for name, clip in clips.items()]
    file |= {"nodes": nodes, "meshes": [{"primitives": [{"attributes": attributes}]}]}
    file |= {"accessors": out.accessors, "bufferViews": out.views, "buffers": [{"byteLength": len(out.blob)}]}
    text = json.dumps(file, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(out.blob), b"BIN\0") + out.blob
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
