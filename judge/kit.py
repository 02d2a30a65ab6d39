"""What a problem's own Python code may import. See docs/problems.md."""

from judge._model.errors import InputError
from judge._model.lines import Lines
from judge._model.puzzle import Frame, Mistake, Unpredictable
from judge._model.rng import Rng
from judge._model.text import Msg

__all__ = ["Frame", "InputError", "Lines", "Mistake", "Msg", "Rng", "Unpredictable"]
