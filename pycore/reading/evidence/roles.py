"""What is found about the columns that are no keys."""

from typing import NamedTuple

from pycore.common.ratings import Floats
from pycore.reading.load.grid import Mask


class Roles(NamedTuple):
    """For each column. The log-odds are against its being ignored."""

    rating: Floats
    reference: Floats
    holds_labels: Mask
    is_computed: Mask
