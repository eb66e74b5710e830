"""What must be true of the downstream's books. None of this asks the protocol."""

from callgate.protocol.execution import FAILED, Attention, State

from .world import DONE, REJECTED

TWICE = "a second effect"
FALSE_ANSWER = "a false answer"
OVERWRITTEN = "a newer state overwritten"
STUCK = "left stuck"
DROPPED = "a wanted write dropped"


class Broken(Exception):
    """A promise doesn't hold. `step` is what broke it, if that isn't in the trace already."""

    def __init__(self, promise, detail, step=None):
        super().__init__(f"{promise}: {detail}")
        self.promise, self.step = promise, step


def effects_of(world, execution_id):
    return [effect for effect in world.effects if effect.execution == execution_id and effect.status != REJECTED]


def has_happened(world, execution_id):
    return any(effect.status == DONE for effect in effects_of(world, execution_id))


def check_landing(world, request, step):
    """For a request that is about to have an effect."""
    call = request.call
    if request.execution in world.denied:
        raise Broken(FALSE_ANSWER, f"{request.execution} had been recorded as failed", step)
    if call.tool.policy.sets_state:
        for effect in world.effects:
            if effect.order > request.order and effect.call.terms != call.terms:
                raise Broken(OVERWRITTEN, f"{effect.call.terms} was claimed later", step)
        return
    if effects_of(world, request.execution):
        raise Broken(TWICE, f"{request.execution} has had one already", step)
    if call.undoes and any(effect.call.undoes == call.undoes for effect in world.effects):
        raise Broken(TWICE, f"{call.undoes} has been undone already", step)
    same = []
    for effect in world.effects:
        if effect.status == REJECTED:
            continue
        if effect.call.likeness == call.likeness and not _is_another_wish(world, effect, call):
            same.append(effect)
        elif same and _are_opposites(effect.call, call):
            same.pop()
    if len(same) > world.allowed:
        raise Broken(TWICE, f"{same[-1].execution} has done the same", step)


def _are_opposites(one, other):
    return one.tool.undone_by == other.tool or other.tool.undone_by == one.tool


def _is_another_wish(world, effect, call):
    earlier = effect.call
    if not (earlier.undoes or call.undoes) and (earlier.own_key or call.own_key):
        return earlier.own_key != call.own_key
    # Whoever has heard that it was done, and asks in another conversation, wants it again.
    return effect.execution in world.told and (earlier.task != call.task or not call.task)


def check_ledger(world, step):
    """Anyone can ask how an execution stands at any time, so every stored state is an answer."""
    for row in world.store.rows:
        if row.state in FAILED and not row.disputed and effects_of(world, row.id):
            raise Broken(FALSE_ANSWER, f"{row.id} is recorded as failed, and has had an effect", step)
        if row.state in (State.SUCCEEDED, State.COMPENSATED) and not has_happened(world, row.id):
            raise Broken(FALSE_ANSWER, f"{row.id} is recorded as done, and isn't", step)
        if row.state == State.COMPENSATED and not has_happened(world, row.undone_by):
            raise Broken(FALSE_ANSWER, f"{row.id} is recorded as undone, and isn't", step)


def check_done_earlier(world, call, write, step):
    """For `duplicate`, and for a replayed `succeeded`."""
    if not has_happened(world, write.id) or write.likeness != call.likeness:
        raise Broken(FALSE_ANSWER, f"{write.id} hasn't done this", step)


def check_still_so(world, call, step):
    """For a `succeeded` that rests on the intent alone: the task's last effect on the thing must be this one."""
    ours = [effect for effect in world.effects if effect.call.task == call.task and effect.status != REJECTED]
    if ours and ours[-1].call.terms != call.terms:
        raise Broken(FALSE_ANSWER, f"{ours[-1].call.terms} has changed it since", step)


def check_at_rest(world):
    """For a state that only a fault or a person could change."""
    for row in world.store.rows:
        policy = row.request.tool.policy
        can_settle = policy.miss_proves and (policy.has_lookup or policy.sets_state)
        is_stuck = row.state != State.UNKNOWN or (can_settle and row.attention != Attention.ABANDONED)
        if row.holding and is_stuck:
            raise Broken(STUCK, f"{row.id} stays {row.state}")
