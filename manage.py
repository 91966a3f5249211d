#!/usr/bin/env python
"""The `ginclub` command, from a checkout."""

from ginclub.cli import main

if __name__ == "__main__":
    main()
