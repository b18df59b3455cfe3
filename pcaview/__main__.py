import sys

from pcaview.cli import main

sys.exit(main())
