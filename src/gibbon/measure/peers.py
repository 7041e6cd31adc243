"""Other accelerators' figures, from peers.json, and which of them a configuration competes with."""

import json
from dataclasses import dataclass
from pathlib import Path

from gibbon.config import Config
from gibbon.measure.floor import Operation
from gibbon.parameters import ParameterSet

FIGURES = json.loads((Path(__file__).parent / "peers.json").read_bytes())

# From here on a build is in the class of Amiet et al.'s unrolled pipeline, and no longer in SPHINCSLET's.
_HIGH_SPEED_KECCAK_ROUNDS = 8


@dataclass(frozen=True)
class Peer:
    key: str  # In peers.json.
    name: str
    row: str = "{}"  # The name of a set's row there.

    def __str__(self) -> str:
        return f"{self.name} ({'published' if self.published else 'measured'})"

    @property
    def published(self) -> bool:
        """If not, its own RTL was simulated."""
        return self.key.endswith("_published")

    @property
    def method(self) -> str:
        return str(FIGURES[self.key]["method"])

    def cycles(self, params: ParameterSet, operation: Operation) -> int | None:
        row: dict[str, int] = FIGURES[self.key]["cycles"].get(self.row.format(params.name), {})
        return row.get(operation)


SLOTH = Peer("sloth_measured", "SLotH")
SLOTH_MASKED = Peer("sloth_masked_published", "masked SLotH")
SPHINCSLET = Peer("sphincslet_published", "SPHINCSLET")
AMIET = Peer("amiet_published", "Amiet et al.")
OPENTITAN = Peer("root_of_trust_published", "OpenTitan ROM", "OpenTitan ROM, {}")

PEERS = {peer.key: peer for peer in (SLOTH, SLOTH_MASKED, SPHINCSLET, AMIET, OPENTITAN)}


def peers_of(config: Config) -> list[Peer]:
    """The nearest first."""
    if not config.signing:
        return [SLOTH, OPENTITAN]
    if config.masked:
        return [SLOTH_MASKED, SLOTH]
    if config.hash_unit:
        return [SLOTH]
    if config.keccak_lanes * config.keccak_rounds >= _HIGH_SPEED_KECCAK_ROUNDS:
        return [AMIET, SPHINCSLET]
    return [SPHINCSLET]
