from loopsat.core.files import refuse_if_input, save


def test_a_link_that_leads_in_a_circle_is_no_input_and_is_replaced(tmp_path):
    circle, source = tmp_path / "circle", tmp_path / "puzzles.txt"
    circle.symlink_to(circle)
    source.touch()
    refuse_if_input(circle, [source])
    save(circle, b"results")
    assert circle.read_bytes() == b"results"
