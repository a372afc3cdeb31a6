import random
from itertools import product

import pytest

from catalog.files.iree.blocks import factored


@pytest.mark.parametrize("seed", range(20))
def test_the_products_hold_each_point_once_and_no_other(seed):
    rng = random.Random(seed)
    points = rng.sample(list(product("abcd", "efg", "hi", "jk")), rng.randint(1, 48))
    covered = [point for factors in factored(points) for point in product(*factors)]
    assert sorted(covered) == sorted(points)


def test_a_product_with_a_hole_takes_a_block_for_each_dimension():
    points = list(product("abcd", "efg", "hi"))
    assert len(factored(points)) == 1
    assert len(factored(points[1:])) == 3
