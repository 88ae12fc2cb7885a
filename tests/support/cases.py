"""Small files of the kinds that people keep, each once misread."""

from pathlib import Path

FILES = Path(__file__).parents[1] / "cases/files"
