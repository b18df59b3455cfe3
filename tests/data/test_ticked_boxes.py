import numpy as np
import pytest


@pytest.mark.parametrize("unticked", ["", "no {}"])
def test_rows_that_repeat_the_names_of_their_columns_are_data(read, unticked):
    names, ticks = (
        ["tea", "milk", "bread", "fruit", "eggs"],
        np.random.default_rng(0).random((60, 5)),
    )
    rows = [
        [
            name if tick < 0.55 else unticked.format(name)
            for name, tick in zip(names, row, strict=True)
        ]
        for row in ticks
    ]
    table = read(
        [
            ",".join(["town", *names]),
            *(",".join([f"town {at % 3}", *row]) for at, row in enumerate(rows)),
        ]
    )
    assert table.rows == 60 and table.names == ("town", *names)
