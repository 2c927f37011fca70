from trigpoint.cli._main import main

main()
