"""Before a server is given any submission, one of its jobs must fail at everything that jobs may not do."""

import json

from sandbox.jobs import CannotConfine, Limits
from sandbox.server import WarmServer
from sandbox.supervision import Conversation, Stopped


def prove_confinement(server: WarmServer) -> None:
    canary, limits = server.root / "canary", Limits()
    canary.write_text("A job must not be able to read this.")
    order = {"probe": str(canary), "cpu_seconds": limits.cpu_seconds, "memory_mb": limits.memory_mb}
    with server.job() as child:
        conversation = Conversation(child, server.listener, limits)
        try:
            unguarded = json.loads(conversation.ask(order))["unguarded"]
        except Stopped:
            said = conversation.output.decode(errors="replace").strip()
            raise CannotConfine(f"The sandbox's self-test did not finish: {said or 'it was killed'}") from None
    if unguarded:
        raise CannotConfine(f"The sandbox failed its self-test: a job could {', '.join(unguarded)}.")
