"""One side of a comparison, as a process. It uses the standard library alone, since each peer has its own environment.

The first line of standard input sets the job up. Each further line is a list of inputs, and is answered with a list of
[seconds, result].
"""

import json
import os
import sys
import time


def serve(**jobs):
    """Each job takes the set-up as keywords, and returns the function that is timed."""
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # a peer may print
    work = jobs[sys.argv[1]](**json.loads(sys.stdin.readline()))
    for line in sys.stdin:
        results = []
        for given in json.loads(line):
            started = time.perf_counter()
            result = work(given)
            results.append([time.perf_counter() - started, result])
        print(json.dumps(results), file=answers)
