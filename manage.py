#!/usr/bin/env python
from nestmark.cli import main

if __name__ == "__main__":
    main()
