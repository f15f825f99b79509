"""`wordsums serve`."""

from typing import Annotated

import typer

from wordsums.cli import options

_TOKEN = "Require this token on API requests. Setting WORDSUMS_TOKEN keeps it out of the list of processes."
_ALLOW = "Also answer to this host name, such as the computer's own or a proxy's. Can be repeated."


def serve(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    open_browser: Annotated[bool, typer.Option("--open", help="Open the page in the browser.")] = False,
    token: Annotated[str | None, typer.Option(envvar="WORDSUMS_TOKEN", help=_TOKEN)] = None,
    allowed_hosts: Annotated[list[str] | None, typer.Option("--allow-host", metavar="NAME", help=_ALLOW)] = None,
    model: options.Model = None,
) -> None:
    """Serve the page for teachers, and the HTTP API."""
    from wordsums.solving.solver import Solver
    from wordsums.web import create_app
    from wordsums.web.server import address_of, is_private, listen, run

    app = create_app(Solver(model), token=token, hosts=[host, *(allowed_hosts or ())])
    with listen(host, port) as listener:
        if token is None and not is_private(listener):
            typer.echo("Anyone who can reach this computer can use the server. To prevent that, set --token.", err=True)
        typer.echo(f"wordsums is at {address_of(listener)} (press Ctrl+C to stop)")
        run(app, listener, open_browser)
