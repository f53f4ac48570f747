"""Prove with ABC that a mutant has the block's outputs in every cycle after a reset.

The inputs are free, and registers without a reset start at any value, the same in both.
"""

import subprocess
import tempfile
from pathlib import Path

SCRIPT = "read_blif miter.blif; strash; &get; &scl; &scorr; &put; orpos; pdr "
QUICK, THOROUGH = "-F 2", "-T 8"


class Netlist:
    def __init__(self, folder: Path) -> None:
        self.text = (folder / "netlist.blif").read_text()
        lines = self.text.replace("\\\n", " ").splitlines()
        self.model, self.inputs, self.outputs = (
            next(line for line in lines if line.startswith(keyword)).split()[1:]
            for keyword in (".model", ".inputs", ".outputs")
        )
        self.ports: dict[str, tuple[str, int]] = {}
        for line in (folder / "netlist.map").read_text().splitlines():
            kind, index, bit, port = line.split(maxsplit=3)
            if kind == "input":
                self.ports[self.inputs[int(index)]] = (port, int(bit))

    def instance(self, side: str, mutant: int) -> str:
        def source(name: str) -> str:
            port, bit = self.ports.get(name, ("", 0))
            return {"mutant": f"constant{mutant >> bit & 1}", "rst_ni": "reset_n"}.get(port, name)

        wires = [f"{name}={source(name)}" for name in self.inputs]
        wires += [f"{name}={side}.{name}" for name in self.outputs]
        return f".subckt {self.model[0]} {' '.join(wires)}"

    def miter(self, mutant: int) -> str:
        """Its outputs rise where mutant and block differ. Its first cycle is a reset."""
        lines = [
            ".model miter",
            ".inputs free_reset_n " + " ".join(self.inputs),
            ".outputs " + " ".join(self.outputs),
            ".names constant0\n.names constant1\n1",
            ".latch constant1 started 0",
            ".names started free_reset_n reset_n\n11 1",
            self.instance("block", 0),
            self.instance("mutant", mutant),
        ]
        lines += [
            f".names started block.{name} mutant.{name} {name}\n101 1\n110 1"
            for name in self.outputs
        ]
        return "\n".join([*lines, ".end", self.text])

    def is_equivalent(self, mutant: int, effort: str = THOROUGH) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "miter.blif").write_text(self.miter(mutant))
            done = subprocess.run(
                ["yosys-abc", "-q", SCRIPT + effort],
                cwd=folder,
                capture_output=True,
                text=True,
                check=True,
            )
        return "Property proved" in done.stdout
