import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ENTRY_POINTS = """
[loopsat.genres]
posts = loopsat_posts:Posts
fences = loopsat_posts:Fences

[loopsat.encodings]
every-cut = loopsat_posts:EveryCut
"""


def test_a_program_and_a_plug_in_of_the_last_release_still_work(tmp_path):
    shutil.copy(HERE / "loopsat_posts.py", tmp_path)
    (info := tmp_path / "loopsat_posts-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: loopsat-posts\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    done = subprocess.run(
        [sys.executable, HERE / "program.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout == "all is as it was\n", done.stderr
