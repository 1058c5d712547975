import sys

from rules_explorer.cli import main

sys.exit(main())
