"""The operator's console: pages under /console, rendered on the server."""

from starlette.routing import Route

from . import approvals, assets, attention, catalogue, dashboard, executions, export, plans, sign_in, trail
from .guard import page

__all__ = ["ROUTES"]

ROUTES = [
    Route("/", assets.to_console),
    Route("/console/static/{name}", assets.asset),
    page("GET", "/sign-in", sign_in.show, anyone=True),
    page("POST", "/sign-in", sign_in.sign_in, anyone=True),
    page("GET", "/sign-in/provider", sign_in.to_provider, anyone=True),
    page("GET", "/sign-in/callback", sign_in.from_provider, anyone=True),
    page("POST", "/sign-out", sign_in.sign_out),
    page("GET", "", dashboard.show),
    page("GET", "/", dashboard.show),
    page("GET", "/approvals", approvals.inbox),
    page("GET", "/approvals/{id}", approvals.show),
    page("POST", "/approvals/{id}", approvals.decide),
    page("GET", "/attention", attention.listed),
    page("GET", "/executions/{id}", executions.show),
    page("POST", "/executions/{id}", executions.resolve),
    page("GET", "/settle", executions.show_many),
    page("POST", "/settle", executions.resolve_many),
    page("POST", "/repeats/{id}", executions.allow_repeat),
    page("GET", "/plans/{id}", plans.show),
    page("POST", "/plans/{id}", plans.act),
    page("GET", "/audit", trail.search),
    page("GET", "/audit.csv", export.download),
    page("GET", "/task", trail.timeline),
    page("GET", "/tools", catalogue.listed),
    page("GET", "/tools/{name:path}", catalogue.show),
    page("POST", "/switches/disable", catalogue.disable),
    page("POST", "/switches/enable", catalogue.enable),
    page("GET", "/{anything:path}", assets.missing),
]
