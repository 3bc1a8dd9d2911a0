"""Link format 1 for tables: compatibility with release 1.0.0, and validation."""

import base64
import json
import zlib

import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.data.conversion import create_dataset
from core.data.packed import MAX_PACKED_ROWS, pack_dataset, unpack_dataset

RELEASED_TEXT = (
    "eNqlkU0OgyAQha9i2ApmGEQLy17DuLCRNE0VkwaTtjfqOXqxjmj_Fo2LJhMgvJnvDUNVsba5ME5rcLQxXjEEzAVIAZgA2BiM-7HrOJOmAAFaQPGW6"
    "ppqwqF3vynKQm5BZ6gBJtjEMUKiUDJBZbWhmC0i7Dp4167SUtBWTbB1rfx8y6JFJ9_44dtImhIiTL4KMokq10W5MbHzf_RoOo3bj_3Onehw3JMrpc"
    "wDFsqlCDGL7llw57D0db89_2BLlPoB0-dkgA"
)
RELEASED_NUMBERS = {
    "day": [19724.0, np.nan, -3527.0],
    "time": [19724.127838541666, -1.1574074074038876e-05, np.nan],
    "zoned": [19723.89866898148, 19723.89866898148, 19905.770833333332],
    "nano": [1.4288980208333333e-06] * 3,
    "y": [0.1, np.nan, -3e20],
}


def encode_payload(payload):
    text = payload if isinstance(payload, str) else json.dumps(payload, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def decode_payload(text):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(text + "==")))


def test_a_released_table_unpacks_to_the_same_numbers():
    dataset = unpack_dataset(RELEASED_TEXT)
    np.testing.assert_equal({name: dataset.get_numbers(name) for name in dataset.numeric_names}, RELEASED_NUMBERS)
    assert dataset.get_variable("y").unit == "kg" and dataset.get_variable("day").is_date
    groups = dataset.get_categorical("g")
    assert (groups.levels, groups.codes.tolist()) == (("B", "é"), [1, -1, 0])


def test_packing_writes_the_released_payload():
    names = ["day", "time", "y", "g"]
    expected = [column for column in decode_payload(RELEASED_TEXT) if column[0] in names]
    assert decode_payload(pack_dataset(unpack_dataset(RELEASED_TEXT), names)) == expected


@pytest.mark.parametrize("seed", range(10))
def test_timestamps_round_trip_exactly(seed):
    rng = np.random.default_rng(seed)
    ticks = rng.integers(-6 * 10**16, 25 * 10**16, 40) // 10 ** rng.integers(0, 10, 40)
    dataset = create_dataset("t", pd.DataFrame({"t": ticks.astype("datetime64[us]")}))
    assert np.array_equal(unpack_dataset(pack_dataset(dataset, ["t"])).get_numbers("t"), dataset.get_numbers("t"))


@pytest.mark.parametrize(
    "values", [np.zeros(MAX_PACKED_ROWS + 1), np.random.default_rng(0).normal(size=500), ["a" * 230] * MAX_PACKED_ROWS]
)
def test_large_data_cannot_be_packed(values):
    with pytest.raises(InputError, match="too large for a link"):
        pack_dataset(create_dataset("t", pd.DataFrame({"a": values})), ["a"])


def test_the_maximum_row_count_round_trips():
    dataset = create_dataset("t", pd.DataFrame({"a": np.zeros(MAX_PACKED_ROWS)}))
    assert unpack_dataset(pack_dataset(dataset, ["a"])).row_count == MAX_PACKED_ROWS


def test_text_with_too_many_levels_is_omitted():
    dataset = create_dataset("t", pd.DataFrame({"name": list(map(str, range(200))), "a": 1.0}))
    assert list(unpack_dataset(pack_dataset(dataset, ["name", "a"])).columns) == ["a"]


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        ([["a", "number", "", [0] * 355_001]], "355,001 rows"),
        ([["a", "text", "", ["a" * 1_100_000]]], "expands"),
        ([["a", "number", "", [1, 2]], ["b", "number", "", [1]]], "unequal lengths"),
        ([["a", "number", "", [1]]] * 2, "damaged"),
        ([["a", "number", "", ["1"]]], "damaged"),
        ([["a", "number", "", [10**400]]], "damaged"),
        ([["a", "text", "", [1]]], "damaged"),
        ([["a", "date", "", ["tomorrow"]]], "damaged"),
        ([["a", "date", "", ["0001-01-01 00:00:00+05:00"]]], "damaged"),
        ([["a", "other", "", [1]]], "damaged"),
        ('[["a","number","",[1e999]]]', "damaged"),
        ("[" * 10_000, "damaged"),
        ([], "damaged"),
        ({}, "damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_invalid_payloads_raise(payload, message):
    with pytest.raises(InputError, match=message):
        unpack_dataset(encode_payload(payload))


def test_truncated_and_malformed_text_raises():
    for text in ("é", "!", "A" * 2001, *(RELEASED_TEXT[:length] for length in range(len(RELEASED_TEXT)))):
        with pytest.raises(InputError):
            unpack_dataset(text)


def test_extreme_values_raise_with_the_column_name():
    dataset = unpack_dataset(encode_payload([["a", "number", "", [1, 2, 3]], ["b", "number", "", [1e308, -1e308, 0]]]))
    with pytest.raises(InputError, match=r"“b”.*too large"):
        dataset.get_points(dataset.default_columns)
