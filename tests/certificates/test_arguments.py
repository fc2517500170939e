import pytest

import loopsat
from support.boards import example


def test_the_wrong_kind_of_argument_gets_a_clear_error():
    with pytest.raises(loopsat.InputError, match="expected a Puzzle, not str"):
        loopsat.certify("mashu/6/6/36001399300b")
    with pytest.raises(loopsat.InputError, match="expected a Certificate or its file, not Puzzle"):
        loopsat.audit(example("masyu"))
