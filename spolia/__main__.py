"""`python -m spolia` is the command."""

from spolia.cli import main

if __name__ == "__main__":
    main()
