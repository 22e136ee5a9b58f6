"""Run the command line as `python -m sumitaire`."""

from sumitaire.cli import main

if __name__ == "__main__":
    main()
