"""Check gfb.xml against the IEEE 1685-2014 schema, and list its buses and registers.

Needs pyEDAA.IPXACT: python3 summary.py "$(pkg-config --variable=pkgdatadir gfb)/gfb.xml"
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

from pyEDAA.IPXACT.Component import Component

path = Path(sys.argv[1])
Component(path, parse=True)  # raises if the file breaks the schema

component = ElementTree.parse(path)
for bus in component.iterfind(".//{*}busInterface"):
    print(bus.findtext("{*}name"), "has", len(bus.findall(".//{*}portMap")), "ports")
for register in component.iterfind(".//{*}register"):
    print(register.findtext("{*}addressOffset"), register.findtext("{*}name"))
