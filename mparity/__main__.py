from mparity.cli import main

main()
