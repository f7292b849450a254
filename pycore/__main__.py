from pycore.cli.main import main

raise SystemExit(main())
