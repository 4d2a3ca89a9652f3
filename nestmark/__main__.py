from nestmark.cli import main

main()
