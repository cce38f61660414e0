"""What leaves the GM's laptop: reports, the map as a picture, and the players' screen."""
