"""A folder for each game, and the catalog that lists them."""
