"""`master` against the same bot of a git revision, in paired games on one thread each."""

import argparse
import json
import subprocess
import sys

from bench.release import FIRST_RELEASE
from bench.service_rig import serving
from damask_ai.games.registry import BUILT_IN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to `damask-ai match`.")
    parser.add_argument("--against", default=FIRST_RELEASE)
    parser.add_argument("--bot", default="master:time=0.02")
    parser.add_argument("--game", action="append", choices=BUILT_IN)
    arguments, flags = parser.parse_known_args()
    with serving("--quiet", revision=arguments.against) as server:
        theirs = f"remote:address={server.address},bot={arguments.bot}"
        for game in arguments.game or BUILT_IN:
            # The revision is ours and keeps nothing between calls, so it may see each deal twice.
            match = ["match", arguments.bot, theirs, "--game", game, "--pair-outside", "--json", *flags]
            result = json.loads(subprocess.check_output([sys.executable, "-m", "damask_ai", *match]))
            if forfeits := sum(bot["forfeits"] for bot in result["bots"]):
                sys.exit(f"{game}: {forfeits} games were forfeited, so the share says nothing of strength")
            low, high = result["interval"]
            print(f"{game}: {result['share']:.1%} of {result['games']:,} games ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
