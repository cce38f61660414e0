"""What each viewer may know of a fight. `building.view_of` gives it as the plain records of `view`."""
