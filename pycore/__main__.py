from pycore.cli import main

raise SystemExit(main())
