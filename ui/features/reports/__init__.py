"""Reports, and the map as a picture."""
