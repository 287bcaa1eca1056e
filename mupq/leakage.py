"""`python -m mupq.leakage` is another name for `python -m scripts.leakage`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("scripts.leakage", run_name="__main__", alter_sys=True)
