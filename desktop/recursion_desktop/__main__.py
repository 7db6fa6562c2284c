from recursion_desktop.commands import main

if __name__ == "__main__":
    raise SystemExit(main())
