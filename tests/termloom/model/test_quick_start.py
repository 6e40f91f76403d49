import subprocess
import sys

PROGRAM = """
import sys
import termloom.model.spaces
import numpy as np

print("numpy.testing._private" in sys.modules)
np.testing.assert_equal(1, 1)
print("numpy.testing._private" in sys.modules)
"""


def test_numpy_s_test_tools_load_only_when_used():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True"], done.stderr
