from arcade.cli.main import main

raise SystemExit(main())
