def choose(view, choices):
    """The Runner takes the move that ends nearest the top row."""
    rows = [y for x, y in view["lands"]]
    return choices[rows.index(min(rows))]
