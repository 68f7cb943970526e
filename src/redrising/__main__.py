from redrising.hosts.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
