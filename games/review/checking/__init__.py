"""`ginclub replay`: reading records from a file, checking them and printing their sheets."""
