import os
import sys

sys.path.insert(0, os.path.dirname(__file__))

from harness import suites

suites.configure(suites.configure_all_suites, config, lit_config)
