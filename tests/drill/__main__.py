"""The fault drill: `scripts/drill [--quick]`. docs/reliability.md says what it does."""

import argparse
import sys
import time
import traceback

from tests.support.stack import Stack

QUICK_LEASE_SECONDS = 2


def step(name, work):
    began = time.monotonic()
    print(f"{name.replace('_', ' ').capitalize()}: ", end="", flush=True)
    print(f"{work()} ({time.monotonic() - began:.0f} s)", flush=True)


def drill(stack, quick):
    from tests.drill.faults import DURING_THE_RUSH
    from tests.drill.long_work import AFTER_THE_RUSH
    from tests.drill.site import Site

    def until_marking_resumes(fault):
        seen = fault(site)
        site.rush.wait_for_a_new_mark()
        return f"{seen}; marking resumed"

    site = Site(stack, quick)
    with site.rush:
        step("share the queue", site.share_the_queue)
        for fault in DURING_THE_RUSH:
            step(fault.__name__, lambda fault=fault: until_marking_resumes(fault))
    step("the record", site.rush.audit)
    # Every worker must have come through, not just one of them.
    with site.rush:
        step("share the queue again", site.share_the_queue)
    step("the record", site.rush.audit)
    site.close_a_host()
    for fault in AFTER_THE_RUSH:
        step(fault.__name__, lambda fault=fault: fault(site))


def main():
    parser = argparse.ArgumentParser(prog="scripts/drill", description="Break a running site, and check its record.")
    parser.add_argument("--quick", action="store_true", help="the same faults, with short leases and outages")
    quick = parser.parse_args().quick
    began = time.monotonic()
    with Stack(**({"LEASE_SECONDS": QUICK_LEASE_SECONDS} if quick else {})) as stack:
        try:
            drill(stack, quick)
        except Exception:
            print("FAILED", flush=True)
            for name, text in stack.logs().items():
                print(f"--- the end of {name}\n{text[-1000:]}", file=sys.stderr)
            traceback.print_exc()
            sys.exit(1)
    print(f"The drill passed in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
