"""Print a Jinja template filled with a SystemRDL map: render.py MAP TEMPLATE."""

import sys
from pathlib import Path

from jinja2 import StrictUndefined, Template
from systemrdl.compiler import RDLCompiler


def main(source: str, template: str) -> None:
    compiler = RDLCompiler()
    compiler.compile_file(source)
    registers = list(compiler.elaborate().top.registers())
    mapped = sum(1 << (register.absolute_address // 4) for register in registers)
    text = Path(template).read_text(encoding="utf-8")
    page = Template(text, trim_blocks=True, undefined=StrictUndefined)
    sys.stdout.write(page.render(registers=registers, mapped=mapped))


if __name__ == "__main__":
    main(*sys.argv[1:])
