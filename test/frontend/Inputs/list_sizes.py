"""Prints each kernel of some IR files, with the sub-group size it requires."""

import re
import sys

lines = []
for path in sys.argv[1:]:
    with open(path) as module:
        for attributes in module:
            name = re.search(r'"scythe-name"="([^"]*)"', attributes)
            size = re.search(r'"scythe-sub-group-size"="(\d+)"', attributes)
            if name:
                lines.append(f"{name[1]}: {size[1] if size else 'none'}")
print("\n".join(sorted(lines)))
