"""What numpy does slowly in the browser, done another way."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Value = TypeVar("_Value", bound=np.generic)


def gathered(values: NDArray[_Value], places: NDArray[np.signedinteger[Any]]) -> NDArray[_Value]:
    """`values[places]`, for places from 0 that are known to exist. Unchecked, it is twice as quick there."""
    return values.take(places, mode="clip")
