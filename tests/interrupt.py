"""Run termloom, with a mishap just before or just after its Nth commit of a change.

python -m tests.interrupt kill|ctrl-c|server N before|after ARGUMENTS...
"""

import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

from graph.store import Store
from termloom.cli.app import main
from termloom.workspace import Workspace


def strike(mishap):
    if mishap == "server":
        Workspace(Path(os.environ["TERMLOOM_WORKSPACE"])).server.process().kill()
    else:
        os.kill(os.getpid(), signal.SIGKILL if mishap == "kill" else signal.SIGINT)


def arm(mishap, number, moment):
    transaction = Store._transaction

    @contextmanager
    def watched(store):
        with transaction(store) as opened:
            yield opened
            due = opened.changed and store.writes + 1 == int(number)
            if due and moment == "before":
                strike(mishap)
        if due and moment == "after":
            strike(mishap)

    Store._transaction = watched


if __name__ == "__main__":
    arm(*sys.argv[1:4])
    del sys.argv[1:4]
    main()
