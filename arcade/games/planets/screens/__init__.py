"""The voyage on screen: the map, the flight and a screen for each quest."""
