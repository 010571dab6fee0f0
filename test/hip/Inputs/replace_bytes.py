"""replace_bytes.py IN OUT OLD NEW: copies a file with its first OLD made NEW.

Both are of one length, and may hold Python's escapes.
"""

import sys
from pathlib import Path

source, copy = map(Path, sys.argv[1:3])
old, new = (
    text.encode().decode("unicode_escape").encode("latin-1") for text in sys.argv[3:]
)
contents = source.read_bytes()
if old not in contents or len(old) != len(new):
    sys.exit(f"cannot replace {old!r} with {new!r} in {source}")
copy.write_bytes(contents.replace(old, new, 1))
