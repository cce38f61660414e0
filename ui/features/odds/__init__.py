"""The odds shown while a card is dragged, the charts and the forecast."""
