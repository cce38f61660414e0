"""The files that the import dialog takes. The menu needs them without loading the dialog."""

SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".ods")
