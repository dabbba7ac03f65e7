from firmware_host.cli import main

main()
