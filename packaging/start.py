"""What the bundle's programs run."""

import sys

from pcaview.cli import main

sys.exit(main())
