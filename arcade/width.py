"""How wide text is on a terminal."""


def columns(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcwidth

    return sum(max(0, wcwidth(character)) for character in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))
