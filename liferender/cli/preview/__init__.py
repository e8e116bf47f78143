"""`preview`: a page in the browser that shows a scene, and follows every save."""

import threading
import webbrowser

from liferender.cli.console import say, tell
from liferender.cli.flags import Flags
from liferender.cli.preview.server import Server
from liferender.cli.preview.session import Session


def serve(argument: str, flags: Flags, port: int, opens_browser: bool) -> None:
    """Ends only when interrupted."""
    session = Session(argument, flags)
    with Server(port, session) as server, session.worker.listening():
        threading.Thread(target=server.serve_forever, daemon=True).start()
        threading.Thread(target=session.watch, daemon=True).start()
        if not flags.quiet:
            say(f"watching {argument} for changes; Ctrl-C stops")
        tell(server.address)
        if opens_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        session.worker.work_for_ever()
