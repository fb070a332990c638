#!/usr/bin/env python3
"""Lays out the first version of ../cave.ldtk from rooms.txt. LDtk can edit it from there."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any
from uuid import NAMESPACE_OID, uuid5

import tiles

Json = dict[str, Any]

HERE = Path(__file__).parent
COLUMNS, ROWS, CELL = 24, 14, 16
TILES_UID, SPRITES_UID = 1, 2
LAYERS = ["Things", "Rubble", "Walls", "Litter", "Water", "Floor"]
FIELDS = ["title", "hint", "goal", "ambient"]
# Each letter's template, and the frame of sprites.png that stands for it in the editor.
ENTITIES = {
    "@": ("start", 23), "s": ("slime", 0), "b": ("bat", 3), "k": ("skeleton", 6), "m": ("spitter", 9),
    "c": ("crate", 12), "o": ("plate", 13), "f": ("brazier", 15), "B": ("beacon", 28), "|": ("gate", 16),
    "L": ("lock", 17), "K": ("keyChest", 18), "H": ("heartChest", 18), "u": ("pot", 20), "*": ("crystal", 21),
    "I": ("pillar", 22), "W": ("warden", 34),
}  # fmt: skip
SIDES = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


@dataclass
class Room:
    name: str
    column: int
    row: int
    is_paved: bool
    fields: list[str]
    plan: list[str]

    def at(self, x: int, y: int) -> str:
        return self.plan[max(0, min(ROWS - 1, y))][max(0, min(COLUMNS - 1, x))]

    def is_face(self, x: int, y: int) -> bool:
        return self.at(x, y) == "#" and self.at(x, y + 1) not in "#X"

    def tile(self, layer: str, x: int, y: int) -> int | None:
        letter = self.at(x, y)
        around = [(1 << i, x + dx, y + dy) for i, (dx, dy) in enumerate(SIDES.values())]
        if layer == "Floor":
            return (tiles.PAVING if self.is_paved else tiles.EARTH) + y % 4 * 4 + x % 4
        if layer == "Rubble":
            return {"%": tiles.RUBBLE, "X": tiles.CRACKED}.get(letter)
        if layer == "Walls" and self.is_face(x, y):
            return (tiles.BRICKS if self.is_paved else tiles.CLIFF) + x % 4
        if layer == "Walls" and letter == "#":
            return tiles.ROOF + sum(bit for bit, i, j in around if self.at(i, j) != "#" or self.is_face(i, j))
        if layer == "Water" and self.is_wet(x, y):
            return tiles.WATER + sum(bit for bit, i, j in around if not self.is_wet(i, j) and self.at(i, j) != "#")
        if layer == "Litter" and letter != "#":
            dice = Random(f"{self.name} {x} {y}")
            if self.at(x, y - 1) == "#":
                return tiles.SHADE
            return tiles.LITTER + dice.choice([0, 1, 1, 1, 2, 2, 3]) if letter == "." and dice.random() < 0.08 else None
        return None

    def is_wet(self, x: int, y: int) -> bool:
        return self.at(x, y) == "~" or (self.at(x, y) == "b" and self.at(x - 1, y) == "~")


def read_rooms() -> list[Room]:
    rooms = []
    for block in (HERE / "rooms.txt").read_text(encoding="utf-8").split("\n= ")[1:]:
        head, title, hint, *plan = block.strip().splitlines()
        name, column, row, floor, goal, ambient = head.split()
        if [len(line) for line in plan] != [COLUMNS] * ROWS:
            raise ValueError(f"{name} is not {COLUMNS} by {ROWS}")
        rooms.append(Room(name, int(column), int(row), floor == "paving", [title, hint, goal, ambient], plan))
    return rooms


def iid(*names: object) -> str:
    return str(uuid5(NAMESPACE_OID, repr(("delve", *names))))


def icon(frame: int) -> Json:
    return {"tilesetUid": SPRITES_UID, "x": frame % 12 * CELL, "y": frame // 12 * CELL, "w": CELL, "h": CELL}


def tileset(name: str, uid: int, columns: int, rows: int) -> Json:
    return {
        "__cWid": columns, "__cHei": rows, "identifier": name, "uid": uid, "relPath": f"art/{name}.png",
        "embedAtlas": None, "pxWid": columns * CELL, "pxHei": rows * CELL, "tileGridSize": CELL, "spacing": 0,
        "padding": 0, "tags": [], "tagsSourceEnumUid": None, "enumTags": [], "customData": [], "savedSelections": [],
        "cachedPixelData": None,
    }  # fmt: skip


def layer_definition(name: str) -> Json:
    kind = "Entities" if name == "Things" else "Tiles"
    return {
        "__type": kind, "identifier": name, "type": kind, "uid": 10 + LAYERS.index(name), "doc": None, "uiColor": None,
        "gridSize": CELL, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1,
        "hideInList": False, "hideFieldsWhenInactive": False, "canSelectWhenInactive": True, "renderInWorldView": True,
        "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": True,
        "requiredTags": [], "excludedTags": [], "autoTilesKilledByOtherLayerUid": None, "uiFilterTags": [],
        "useAsyncRender": False, "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [],
        "autoSourceLayerDefUid": None, "tilesetDefUid": TILES_UID if kind == "Tiles" else None, "tilePivotX": 0,
        "tilePivotY": 0, "biomeFieldUid": None,
    }  # fmt: skip


def entity_uid(letter: str) -> int:
    return 30 + list(ENTITIES).index(letter)


def entity_definition(letter: str) -> Json:
    name, frame = ENTITIES[letter]
    return {
        "identifier": name, "uid": entity_uid(letter), "tags": [], "exportToToc": False, "allowOutOfBounds": False,
        "doc": None, "width": CELL, "height": CELL, "resizableX": False, "resizableY": False, "minWidth": None,
        "maxWidth": None, "minHeight": None, "maxHeight": None, "keepAspectRatio": False, "tileOpacity": 1,
        "fillOpacity": 0.08, "lineOpacity": 0, "hollow": False, "color": "#F28B3A", "renderMode": "Tile",
        "showName": True, "tilesetId": SPRITES_UID, "tileRenderMode": "FitInside", "tileRect": icon(frame),
        "uiTileRect": None, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 0.5, "fieldDefs": [],
    }  # fmt: skip


def field_definition(name: str) -> Json:
    return {
        "identifier": name, "doc": None, "__type": "String", "uid": 20 + FIELDS.index(name), "type": "F_String",
        "isArray": False, "canBeNull": True, "arrayMinLength": None, "arrayMaxLength": None,
        "editorDisplayMode": "Hidden", "editorDisplayScale": 1, "editorDisplayPos": "Above",
        "editorLinkStyle": "StraightArrow", "editorDisplayColor": None, "editorAlwaysShow": False,
        "editorShowInWorld": True, "editorCutLongValues": True, "editorTextSuffix": None, "editorTextPrefix": None,
        "useForSmartColor": False, "exportToToc": False, "searchable": False, "min": None, "max": None, "regex": None,
        "acceptFileTypes": None, "defaultOverride": None, "textLanguageMode": None, "symmetricalRef": False,
        "autoChainRef": True, "allowOutOfLevelRef": True, "allowedRefs": "OnlySame", "allowedRefsEntityUid": None,
        "allowedRefTags": [], "tilesetUid": None,
    }  # fmt: skip


def field(name: str, text: str) -> Json:
    return {
        "__identifier": name, "__type": "String", "__value": text or None, "__tile": None,
        "defUid": 20 + FIELDS.index(name), "realEditorValues": [{"id": "V_String", "params": [text]}] if text else [],
    }  # fmt: skip


def entity(room: Room, x: int, y: int) -> Json:
    name, frame = ENTITIES[room.at(x, y)]
    left, top = x * CELL + CELL // 2, y * CELL + CELL // 2
    return {
        "__identifier": name, "__grid": [x, y], "__pivot": [0.5, 0.5], "__tags": [], "__tile": icon(frame),
        "__smartColor": "#F28B3A", "iid": iid(room.name, x, y), "width": CELL, "height": CELL,
        "defUid": entity_uid(room.at(x, y)), "px": [left, top], "fieldInstances": [],
        "__worldX": room.column * COLUMNS * CELL + left, "__worldY": room.row * ROWS * CELL + top,
    }  # fmt: skip


def layer(room: Room, name: str, level_uid: int) -> Json:
    definition = layer_definition(name)
    cells = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
    placed = [
        {"px": [x * CELL, y * CELL], "src": [t % 16 * CELL, t // 16 * CELL], "f": 0, "t": t, "d": [i], "a": 1}
        for i, (x, y) in enumerate(cells)
        if (t := room.tile(name, x, y)) is not None
    ]
    entities = [entity(room, x, y) for x, y in cells if name == "Things" and room.at(x, y) in ENTITIES]
    return {
        "__identifier": name, "__type": definition["type"], "__cWid": COLUMNS, "__cHei": ROWS, "__gridSize": CELL,
        "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": definition["tilesetDefUid"],
        "__tilesetRelPath": None if name == "Things" else "art/tiles.png", "iid": iid(room.name, name),
        "levelId": level_uid, "layerDefUid": definition["uid"], "pxOffsetX": 0, "pxOffsetY": 0, "visible": True,
        "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "seed": 1, "overrideTilesetUid": None,
        "gridTiles": placed, "entityInstances": entities,
    }  # fmt: skip


def level(room: Room, rooms: list[Room]) -> Json:
    uid = 100 + rooms.index(room)
    neighbors = [
        {"levelIid": iid(other.name), "dir": side}
        for side, step in SIDES.items()
        for other in rooms
        if (other.column - room.column, other.row - room.row) == step
    ]
    return {
        "identifier": room.name, "iid": iid(room.name), "uid": uid, "worldX": room.column * COLUMNS * CELL,
        "worldY": room.row * ROWS * CELL, "worldDepth": 0, "pxWid": COLUMNS * CELL, "pxHei": ROWS * CELL,
        "__bgColor": "#14101F", "bgColor": None, "useAutoIdentifier": False, "bgRelPath": None, "bgPos": None,
        "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": "#7E7C84", "__bgPos": None, "externalRelPath": None,
        "fieldInstances": [field(name, text) for name, text in zip(FIELDS, room.fields, strict=True)],
        "layerInstances": [layer(room, name, uid) for name in LAYERS], "__neighbours": neighbors,
    }  # fmt: skip


def project(rooms: list[Room]) -> Json:
    header = {
        "fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
        "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appVersion": "1.5.3", "url": "https://ldtk.io",
    }  # fmt: skip
    definitions = {
        "layers": [layer_definition(name) for name in LAYERS],
        "entities": [entity_definition(letter) for letter in ENTITIES],
        "tilesets": [tileset("tiles", TILES_UID, 16, 5), tileset("sprites", SPRITES_UID, 12, 3)],
        "enums": [],
        "externalEnums": [],
        "levelFields": [field_definition(name) for name in FIELDS],
    }
    return {
        "__header__": header, "iid": iid(), "jsonVersion": "1.5.3", "appBuildId": 473702, "nextUid": 200,
        "identifierStyle": "Free", "toc": [], "worldLayout": "GridVania", "worldGridWidth": COLUMNS * CELL,
        "worldGridHeight": ROWS * CELL, "defaultLevelWidth": COLUMNS * CELL, "defaultLevelHeight": ROWS * CELL,
        "defaultPivotX": 0.5, "defaultPivotY": 0.5, "defaultGridSize": CELL, "defaultEntityWidth": CELL,
        "defaultEntityHeight": CELL, "bgColor": "#14101F", "defaultLevelBgColor": "#14101F", "minifyJson": True,
        "externalLevels": False, "exportTiled": False, "simplifiedExport": False, "imageExportMode": "None",
        "exportLevelBg": True, "pngFilePattern": None, "backupOnSave": False, "backupLimit": 10, "backupRelPath": None,
        "levelNamePattern": "Level_%idx", "tutorialDesc": None, "customCommands": [], "flags": [], "defs": definitions,
        "levels": [level(room, rooms) for room in rooms], "worlds": [], "dummyWorldIid": iid("world"),
    }  # fmt: skip


if __name__ == "__main__":
    text = json.dumps(project(read_rooms()), separators=(",", ":"))
    (HERE.parent / "cave.ldtk").write_text(text + "\n", encoding="utf-8")
