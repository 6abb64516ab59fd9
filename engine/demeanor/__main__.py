from demeanor._cli import main

main()
