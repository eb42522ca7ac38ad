"""A bot that plays Riders of Fortune, for you to read and change.

Run it with:  python3 bot.py [HOST] [PORT] [GAMES] [JOIN_CODE]

It explores every space it lands on, and wins about one game in seven.
Change `choose` and see whether you can do better. docs/json.md describes the replies.
"""

import json
import socket
import sys
from typing import Any

Reply = dict[str, Any]


def choose(reply: Reply) -> str:
    """Picks a move. reply["state"] has the space, xp, weapon and bonus."""
    if "explore" in reply["actions"]:
        return "explore"
    return "travel"


class Server:
    def __init__(self, host: str, port: int) -> None:
        connection = socket.create_connection((host, port), timeout=30)
        self.lines = connection.makefile("rw", encoding="utf-8", newline="\n")
        self.ask("json")

    def ask(self, command: str) -> Reply:
        """Sends one command, and returns the reply to it."""
        self.lines.write(command + "\n")
        self.lines.flush()
        for line in self.lines:
            # The welcome screen is not JSON, and notices such as chat are not replies.
            message: Reply = json.loads(line) if line.startswith("{") else {}
            if message.get("type") != "reply":
                continue
            if not message["ok"]:
                sys.exit(f"The server refused '{command}': {message['text']}")
            return message
        sys.exit("The server closed the connection.")


def main(host: str = "localhost", port: str = "4000", games: str = "20", code: str = "") -> None:
    try:
        server = Server(host, int(port))
    except OSError as error:
        sys.exit(f"Cannot reach {host} on port {port}: {error}. Is the server running?")
    if code:
        server.ask(code)
    wins = 0
    for game in range(1, int(games) + 1):
        reply = server.ask("riders" if game == 1 else "again")
        while reply["outcome"] is None:
            reply = server.ask(choose(reply))
        wins += reply["outcome"] == "won"
        print(f"Game {game}: {reply['outcome']} on space {reply['state']['space']}")
    print(f"Won {wins} of {games}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
