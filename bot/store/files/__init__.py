"""What lies behind `Database`: connections to one file, the host file, and the files of all clubs."""
