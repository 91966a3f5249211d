"""Writes what was learnt as Python modules, since the club players may read no files."""

import textwrap
from pathlib import Path

from games.bots.network import Layer, Networks
from games.training.calibration import Calibration

HEADER = '"""Written by `python -m games.training`. Do not edit."""\n'


def write_weights(networks: Networks, path: Path) -> None:
    lines = [HEADER, "from games.bots.network import Networks, read_network\n"]
    lines.append("NETWORKS = Networks(")
    for name, network in networks._asdict().items():
        layers = (_layer_text(layer, 8) for layer in network.layers)
        lines += [f"    {name}=read_network(", *layers, "    ),"]
    path.write_text("\n".join(lines) + "\n)\n")


def write_calibration(calibration: Calibration, path: Path) -> None:
    lines = [HEADER, "from games.bots.network import read_network\n"]
    lines += [
        "# Early, middle and late. A cell with None is not borne out, and one with 0 is close.",
        "SCALES: dict[str, dict[str, tuple[float | None, ...]]] = {",
    ]
    for opponent, kinds in calibration.scales.items():
        rows = (f'        "{kind}": {scales},' for kind, scales in kinds.items())
        lines += [f'    "{opponent}": {{', *rows, "    },"]
    lines += ["}", f"AVERAGE_DEAL = {calibration.average_deal}", "PLAN_ODDS = read_network("]
    lines += [_layer_text(layer, 4) for layer in calibration.plan_odds.layers]
    path.write_text("\n".join(lines) + "\n)\n")


def _layer_text(layer: Layer, indent: int) -> str:
    units = (" ".join(f"{weight:.4f}" for weight in unit) + ";" for unit in layer)
    lines = ['"""', *(line for unit in units for line in textwrap.wrap(unit, 92)), '""",']
    return textwrap.indent("\n".join(lines), " " * indent)
