"""Writes networks as a Python module, since the club players may read no files."""

import textwrap
from pathlib import Path

from games.bots.network import Layer, Networks

HEADER = '''"""Written by `python -m games.training`. Do not edit."""

from games.bots.network import Networks, read_network

'''


def write_weights(networks: Networks, path: Path) -> None:
    lines = ["NETWORKS = Networks("]
    for name, network in networks._asdict().items():
        lines += [f"    {name}=read_network(", *map(_layer_text, network.layers), "    ),"]
    path.write_text(HEADER + "\n".join(lines) + "\n)\n")


def _layer_text(layer: Layer) -> str:
    units = (" ".join(f"{weight:.4f}" for weight in unit) + ";" for unit in layer)
    lines = ['"""', *(line for unit in units for line in textwrap.wrap(unit, 92)), '""",']
    return textwrap.indent("\n".join(lines), " " * 8)
