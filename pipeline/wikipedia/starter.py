"""`python -m pipeline.wikipedia.starter DUMP...`, the older name of `python -m training.starter`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("training.starter", run_name="__main__")
