"""What is forgiven when a port is loaded and called. No policy changes a tolerance."""

from dataclasses import dataclass, field

from mparity.python.forms import Forms


@dataclass(frozen=True)
class Policy:
    """Each field names one thing that is forgiven."""

    # Code that only NumPy 1 would run, and an `input()` that stands for `pause`.
    old_numpy: bool = False
    # Some vector arguments are wanted 1-D or transposed, and others not.
    mixed_vectors: bool = False
    # Arguments are wanted as `np.matrix`, or as tables. Both change what `*` and `std` mean.
    np_matrix: bool = False
    pandas: bool = False
    # A returned vector is a row for a column, or the reverse.
    orientation: bool = False
    # A returned member is named by its meaning, as `weights` is for `theta`.
    output_synonyms: bool = False
    # The outputs come in the order of these variables, which may not be the original's.
    output_order: tuple[str, ...] = ()
    # Which values may take another form: indices from 0, diagonals alone, packing by rows.
    forms: Forms = field(default_factory=Forms)
    # A parameter's name is shortened, as `nm` and `n_movie` are for `num_movies`.
    short_names: bool = False
    # The outputs come from several functions, or only if a flag is set.
    split_outputs: bool = False
    # It does not take these arguments, which are sizes that the data show.
    spare_sizes: tuple[str, ...] = ()
    # A bare expression is displayed, as in the notebook that the file was cut from.
    cell_outputs: bool = False
    # A repair mends the numbers, but the port still changes an argument.
    partial_repairs: bool = False


STRICT = Policy()
