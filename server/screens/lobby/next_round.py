"""What the next round is waiting for, as the waiting room and the results both say it."""

from mazehall.server.lobby.membership import Membership
from mazehall.server.lobby.state import Phase


def awaited(membership: Membership, key: str, *, spoken: bool = False) -> str:
    """`key` marks a player ready. Spoken, it doesn't change with each second."""
    state, me = membership.state, membership.me
    present = [one for one in state.members if not (one.spectator or one.away)]
    unready = ["you" if one == me else one.name for one in present if not one.ready]
    ask = "" if me.ready or me.spectator else f" Press {key}."
    if present and all(one.host_only for one in present):
        return "Waiting for players to join."
    if state.phase is Phase.COUNTDOWN or (present and not unready):
        return "Starting."
    if not present:
        return "Waiting for the players to come back."
    if state.countdown:
        who = unready[0] if len(unready) == 1 else f"{len(unready)} more"
        verb = "is" if len(unready) == 1 and who != "you" else "are"
        when = "soon" if spoken else f"in {state.countdown}"
        return f"Starting {when}, or when {who} {verb} ready.{ask}"
    if not state.waits_for_host:
        return f"Waiting for someone to be ready.{ask}"
    if membership.hosting:
        return f"Waiting for you, the host. Press {key} to start."
    host = f"Waiting for {present[0].name}, the host."
    if me.ready and present[0].host_only:
        return host
    if me.ready:
        return f"{host} A host who idles for a minute is replaced."
    return host if me.spectator else f"{host} Press {key} when you are ready."
