# shellcheck shell=bash
succeeds_silently "${PYTHON:-/usr/bin/python3}" "$SELF.py" "$LIB/libxsmm.so"
cat out
