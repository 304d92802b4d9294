"""Writes the configuration files of MapServer and MapCache."""

from pathlib import Path

from .scene import SCENE_BBOX, Box, scene_layers
from .streets import STREETS_BBOX, street_layers

FONTS = Path("/usr/share/fonts/truetype/noto")


def configure(folder: Path, *, wms: str, inner_wms: str, extract: Path | None) -> dict[str, str]:
    """Returns the environment that points both programs at their files."""
    layers, tilesets = scene_layers(), {"imagery": SCENE_BBOX, "buildings": SCENE_BBOX}
    if extract:
        layers += "\n" + street_layers(extract, folder)
        tilesets["streets"] = STREETS_BBOX
    files = {
        "MAPSERVER_CONFIG_FILE": ("mapserver.conf", 'CONFIG ENV MS_MAP_NO_PATH "1" END END'),
        "MS_MAPFILE": ("all.map", _map_file(wms, layers)),
        "MAPCACHE_CONFIG_FILE": ("mapcache.xml", _cache_file(folder, inner_wms, tilesets)),
    }
    (folder / "fonts").write_text(f"regular {FONTS}/NotoSans-Regular.ttf\nbold {FONTS}/NotoSans-Bold.ttf\n")
    for name, text in files.values():
        (folder / name).write_text(text)
    return {variable: str(folder / name) for variable, (name, _) in files.items()}


def _map_file(wms: str, layers: str) -> str:
    return f"""
        MAP
            NAME "maps" EXTENT -180 -85 180 85 SIZE 256 256 FONTSET "fonts"
            PROJECTION "init=epsg:4326" END
            WEB METADATA
                "wms_title" "Maps on loopback"
                "wms_onlineresource" "{wms}?"
                "wms_srs" "EPSG:4326 EPSG:3857 EPSG:28992 EPSG:32631"
                "wms_enable_request" "*"
            END END
            {layers}
        END"""


def _cache_file(folder: Path, wms: str, tilesets: dict[str, Box]) -> str:
    return f"""
        <mapcache>
            <cache name="disk" type="disk"><base>{folder}/tiles</base></cache>
            <locker type="disk"><directory>{folder}</directory><retry>0.02</retry></locker>
            {"".join(_tileset(name, bbox, wms) for name, bbox in tilesets.items())}
            <service type="wmts" enabled="true"/>
            <service type="gmaps" enabled="true"/>
        </mapcache>"""


def _tileset(name: str, bbox: Box, wms: str) -> str:
    # Labels need room: drawn tile by tile, few would fit.
    metatile = "<metatile>4 4</metatile><metabuffer>16</metabuffer>" if name == "streets" else ""
    return f"""
        <source name="{name}" type="wms">
            <http><url>{wms}</url></http>
            <getmap><params>
                <LAYERS>{name}</LAYERS><FORMAT>image/png</FORMAT><TRANSPARENT>true</TRANSPARENT>
            </params></getmap>
        </source>
        <tileset name="{name}">
            <metadata><wgs84boundingbox>{" ".join(map(str, bbox))}</wgs84boundingbox></metadata>
            <source>{name}</source><cache>disk</cache><format>PNG</format>{metatile}
            <grid>WGS84</grid><grid>GoogleMapsCompatible</grid>
        </tileset>"""
