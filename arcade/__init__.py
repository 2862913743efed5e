"""OUCH Arcade. `arcade.api` is the public interface; every other module is internal."""

__version__ = "1.2.0"
