"""The main window, its menus, and the places where features plug in."""
