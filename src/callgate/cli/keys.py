"""`callgate keys`: the API keys of the server."""

import getpass
from contextlib import suppress
from typing import Annotated

import typer

from .. import internal
from ..gate import Gate
from ..store.tables import api_keys
from . import options, output
from .loader import with_gate
from .options import App, Json

group = typer.Typer(help="Create, list and revoke the server's API keys.", no_args_is_help=True, rich_markup_mode=None)


def _login() -> str | None:
    """For the audit trail. A container's account may have no name."""
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return None


@group.command("create")
def create(
    app: App,
    user: Annotated[str, typer.Option("--user", help="The user whom the key stands for.")],
    tenant: options.Tenant = None,
    permission: options.Permissions = None,
    role: options.Roles = None,
    attribute: options.Attributes = None,
    expires_in: Annotated[
        float | None,
        typer.Option("--expires-in", parser=options.duration, metavar="DURATION", help="As in 90d. Default: never."),
    ] = None,
    name: Annotated[str | None, typer.Option("--name", help="What the key is for, as the list shows it.")] = None,
) -> None:
    """Make a key, and print it alone on standard output. Only its hash is kept."""
    principal = options.principal(user, tenant, permission, role, attribute)

    async def made(gate: Gate) -> tuple[str, api_keys.ApiKey]:
        roles = internal.setup(gate).roles
        if unknown := sorted(set(principal.roles) - set(roles)):
            known = ", ".join(roles) or "none"
            raise typer.BadParameter(f"this gate has no role {unknown[0]!r}; it has {known}", param_hint="--role")
        return await api_keys.create(internal.store(gate), principal, expires_in, name=name, by=_login())

    secret, key = with_gate(app, made, recovery=False, if_no_store="create")
    print(secret, flush=True)
    output.warn(f"Created {key.id} for {key.user} in {key.tenant}. It can't be shown again.")


@group.command("list")
def listed(
    app: App,
    tenant: Annotated[str | None, typer.Option("--tenant", help="Only this tenant's keys.")] = None,
    user: Annotated[str | None, typer.Option("--user", help="Only this user's keys.")] = None,
    json: Json = False,
) -> None:
    """Show every key's id, principal and state."""
    found = with_gate(app, lambda gate: api_keys.listed(internal.store(gate), tenant=tenant, user=user), recovery=False)
    if json:
        return output.print_json([key.to_dict() for key in found])
    rows = [
        (
            *(key.id, key.state, key.tenant, key.user, key.name),
            *(output.when(key.created_at), output.when(key.expires_at)),
            *(",".join(key.roles), ",".join(key.permissions)),
        )
        for key in found
    ]
    columns = ("id", "state", "tenant", "user", "name", "created", "expires", "roles", "permissions")
    return output.table(columns, rows, empty="No keys.")


@group.command("revoke")
def revoke(
    app: App, key: Annotated[str, typer.Argument(metavar="KEY", help="The key's id, or the key itself.")]
) -> None:
    """End a key. Every server refuses it within a second, and the work that it left for later has no rights."""
    key_id = api_keys.id_of(key.strip()) or key.strip()
    revoked = with_gate(app, lambda gate: api_keys.revoke(internal.store(gate), key_id, by=_login()), recovery=False)
    output.say(f"Revoked {revoked.id} of {revoked.user} in {revoked.tenant}.")
