#!/usr/bin/env python3
"""Django's usual entry point; the same as the `classtag` command."""

from classtag_site.cli import main

if __name__ == "__main__":
    main()
