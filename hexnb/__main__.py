"""`python -m hexnb`, for when the `hexnb` script is not on the PATH."""

from hexnb.cli import main

raise SystemExit(main())
