"""Controls, dialog frames, painting and the theme. None of them knows of the open fight."""
