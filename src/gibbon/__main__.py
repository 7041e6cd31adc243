import sys

from gibbon.cli import main

sys.exit(main())
