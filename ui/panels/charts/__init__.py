"""The charts. Importing any module here imports pyqtgraph and numpy."""
